import API
import Foundation
import Money

/// What a chart needs of a span.
struct ChartSpan: Decodable, Sendable {
  let firstSeen: Date
  let lastSeen: Date
  let status: Product.Status
  /// Nil unless it was in stock, in the chart's series.
  let amount: Amount?
  /// When the span after it began.
  let next: Date?

  var end: Date { Span.end(lastSeen: lastSeen, next: next) }

  var state: PriceChart.State {
    guard status == .inStock else { return .unavailable }
    return amount == nil ? .unchecked : .inStock
  }
}

extension PriceChart {
  static let maximumPoints = 500

  init(_ spans: [ChartSpan], currency: Currency?, from: Date, to: Date) {
    var points: [Point] = []
    func add(_ point: Point) {
      let repeatsLast = points.last?.amount == point.amount && points.last?.state == point.state
      if !repeatsLast { points.append(point) }
    }
    for span in spans {
      // A span that was replaced just as the range begins is not part of it.
      guard span.end > from || span.lastSeen >= from, span.firstSeen <= to else { continue }
      add(Point(at: max(span.firstSeen, from), amount: span.amount, state: span.state))
      guard span.next != span.end || span.end > to else { continue }
      // The line ends where knowledge does.
      let end = min(span.end, to)
      if let last = points.last, end > last.at {
        points.append(Point(at: end, amount: span.amount, state: span.state))
      }
      if end < to, span.next != nil { add(Point(at: end, state: .unchecked)) }
    }
    self.init(currency: currency, points: Self.thinned(points))
  }

  /// Keeps the lowest, the highest, the first gap and the last point of each stretch of time.
  private static func thinned(_ points: [Point]) -> [Point] {
    guard points.count > maximumPoints, let first = points.first, let last = points.last else {
      return points
    }
    let stretches = (maximumPoints - 1) / 4
    let width = max(last.at.timeIntervalSince(first.at), 1) / Double(stretches)
    let groups = Dictionary(grouping: points.indices) {
      min(stretches - 1, Int(points[$0].at.timeIntervalSince(first.at) / width))
    }
    let kept = groups.values.flatMap { group in
      let priced = group.compactMap { index in
        points[index].amount.map { (amount: $0, index: index) }
      }
      return [
        priced.min(by: <)?.index, priced.max(by: <)?.index,
        group.first { points[$0].amount == nil }, group.last,
      ]
    }
    return Set([0] + kept.compactMap(\.self)).sorted().map { points[$0] }
  }
}
