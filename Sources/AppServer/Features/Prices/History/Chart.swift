import API
import Foundation
import Money

extension PriceChart {
  static let maximumPoints = 500

  init(_ history: History, from: Date, to: Date) {
    let currency = history.currency
    var points: [Point] = []
    func add(_ point: Point) {
      if points.last.map({ ($0.amount, $0.state) != (point.amount, point.state) }) ?? true { points.append(point) }
    }
    for (index, span) in history.spans.enumerated() {
      let end = history.end(of: index)
      // A span that was replaced just as the range begins is not part of it.
      guard end > from || span.lastSeen >= from, span.firstSeen <= to else { continue }
      let amount = span.currency == currency ? span.price?.amount : nil
      let state: State = amount != nil ? .inStock : span.status == .inStock ? .unchecked : .unavailable
      add(Point(at: max(span.firstSeen, from), amount: amount, state: state))
      let next = history.spans.dropFirst(index + 1).first?.firstSeen
      if next ?? .distantFuture > to || next != end {
        // The line ends where knowledge does.
        if min(end, to) > points[points.count - 1].at {
          points.append(Point(at: min(end, to), amount: amount, state: state))
        }
        if end < to, next != nil { add(Point(at: end, state: .unchecked)) }
      }
    }
    self.init(currency: currency, points: Self.thinned(points))
  }

  /// Keeps the lowest, the highest, the first gap and the last point of each stretch of time.
  private static func thinned(_ points: [Point]) -> [Point] {
    guard points.count > maximumPoints, let first = points.first, let last = points.last else { return points }
    let stretches = (maximumPoints - 1) / 4
    let width = max(last.at.timeIntervalSince(first.at), 1) / Double(stretches)
    let groups = Dictionary(grouping: points.indices) {
      min(stretches - 1, Int(points[$0].at.timeIntervalSince(first.at) / width))
    }
    let kept = groups.values.flatMap { group in
      let priced = group.compactMap { index in points[index].amount.map { (amount: $0, index: index) } }
      return [priced.min(by: <)?.index, priced.max(by: <)?.index, group.first { points[$0].amount == nil }, group.last]
    }
    return Set([0] + kept.compactMap(\.self)).sorted().map { points[$0] }
  }
}
