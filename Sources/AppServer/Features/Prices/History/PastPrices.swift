import API
import Foundation
import Money
import Runtime

/// All that checks, summaries and verdicts need of a history. Taking in one more span needs no
/// older one.
struct PastPrices: Codable, Sendable {
  struct SeriesPast: Codable, Sendable {
    var latest: Span
    /// The last price before `latest` that was no fleeting rise.
    var established: Span?
    var disagreement: Disagreement?
    /// Whether the server has read a price.
    var wasFetched = false
    var lastChange: PriceChange?
    /// Whether that change made it cheaper in all.
    var isDrop = false
    var statistics: PriceStatistics
  }

  private static let placesKept = 8
  /// So many changes within a week make a price volatile.
  private static let volatileChanges = 3

  /// The spans that are not retracted, and the last of them.
  private(set) var count = 0
  private(set) var last: Span?
  /// The last reading in stock, if it was retracted.
  private(set) var retracted: Span?
  /// Where on the page prices that count were read.
  private(set) var trustedPlaces: [String] = []
  /// Of the last price that counts.
  private(set) var currentSeries: Series?
  private var bySeries: [String: SeriesPast] = [:]
  private var stock = StockPast()
  private var changeTimes: [Date] = []

  init(_ spans: [Span] = []) {
    for span in spans { append(span) }
  }

  /// Every price among `spans`, beside the one that it is compared with.
  static func moves(in spans: [Span]) -> [PriceMove] {
    var past = PastPrices()
    return spans.compactMap { past.append($0) }
  }

  subscript(series: Series?) -> SeriesPast? { series.flatMap { bySeries[$0.key] } }

  /// What can be bought now. Out of stock there is none, so a rule that is saved then starts from
  /// the next price.
  var offered: Span? {
    guard let last, last.price != nil, !last.isImported, !last.isUnsure else { return nil }
    return last
  }

  /// The series that the product's page shows.
  var shownSeries: Series? { last?.series ?? currentSeries }

  var volatileUntil: Date? {
    changeTimes.count == Self.volatileChanges ? changeTimes[0] + .days(7) : nil
  }

  /// The figures of the shown series, up to the last reading.
  var statistics: PriceStatistics? {
    var closed = self
    closed.closeLast(next: nil)
    return closed[shownSeries]?.statistics
  }

  /// Returns the move, if the span has a price.
  @discardableResult
  mutating func append(_ span: Span) -> PriceMove? {
    // A right price from the user's browser does not mend how the server reads the page.
    if span.status == .inStock, !span.isImported,
      span.retractedAt != nil || span.isSupplied == retracted?.isSupplied
    {
      retracted = span.retractedAt == nil ? nil : span
    }
    guard span.retractedAt == nil else { return nil }
    let move = move(to: span)
    closeLast(next: span.firstSeen)
    last = span
    count += 1
    guard !span.isUnsure else { return move }
    stock.take(span)
    if let move { take(move) }
    return move
  }

  /// Takes in that the last span was seen again.
  mutating func refresh(_ span: Span) {
    guard span.id == last?.id else { return }
    last = span
    guard let series = span.series, !span.isUnsure else { return }
    bySeries[series.key]?.latest = span
    trust(span.place)
  }

  private func move(to span: Span) -> PriceMove? {
    var span = span
    // Also where the price between two ways of reading was retracted.
    if let known = self[span.series]?.latest, !known.isImported, known.selector != span.selector {
      span.startsOver = true
    }
    guard var move = PriceMove(to: span) else { return nil }
    move.isRestock = stock.isRestock(span)
    move.switchesSeries = currentSeries != nil && currentSeries != move.series
    guard let past = self[move.series] else {
      // With no price that counts, a fall between two unsure ones is still worth asking about.
      if span.isUnsure, last?.series == move.series { move.previous = last }
      move.isNewDestination = move.switchesSeries && currentSeries?.destination != span.destination
      return move
    }
    move.lowestBefore = past.statistics.lowest
    // Another tracker's figures say nothing about a change.
    guard !span.startsOver, past.latest.isImported == span.isImported else { return move }
    if let disagreement = past.disagreement, span.isSupplied != past.latest.isSupplied {
      let base = disagreement.base(for: span, after: past.latest)
      move.previous = base ?? span
      move.isHeldBack = base == nil
    } else if span.isFetched, !past.wasFetched,
      span.firstSeen < past.latest.lastSeen + Disagreement.sameMoment
    {
      // The server's first look follows the user's page at once, so a difference is none in time.
      move.previous = span
      move.isHeldBack = span.cost?.paid != past.latest.cost?.paid
    } else if past.latest.isFleetingRise, let risen = past.latest.amount, move.price.amount < risen
    {
      move.dismissed = past.latest
      move.previous = past.established
    } else {
      move.previous = past.latest
    }
    return move
  }

  private mutating func take(_ move: PriceMove) {
    let span = move.span
    var past =
      self[move.series]
      ?? SeriesPast(latest: span, statistics: PriceStatistics(startingAt: move.price.amount))
    if move.previous == nil {
      past.established = nil
    } else if !past.latest.isFleetingRise {
      past.established = past.latest
    }
    past.disagreement = disagreement(after: move, in: past)
    past.wasFetched = past.wasFetched || span.isFetched
    past.latest = span
    past.statistics.begin(move.price.amount, at: span.firstSeen)
    // A new shipping cost or seller opens a span too, but is no change of price.
    let isSamePrice = move.change?.direction == .unchanged
    if move.isHeldBack {
      past.lastChange = nil
      past.isDrop = false
    } else if !isSamePrice || move.dismissed != nil {
      past.lastChange = move.change
      past.isDrop = move.isDrop
    }
    if !isSamePrice, move.change != nil, !span.isImported {
      changeTimes = (changeTimes + [span.firstSeen]).suffix(Self.volatileChanges)
    }
    bySeries[move.series.key] = past
    currentSeries = move.series
    trust(span.place)
  }

  private func disagreement(after move: PriceMove, in past: SeriesPast) -> Disagreement? {
    guard move.previous != nil else { return nil }
    let isOtherSource = move.span.isSupplied != past.latest.isSupplied
    guard let other = isOtherSource ? past.latest : past.disagreement?.other else { return nil }
    guard other.cost?.paid != move.cost.paid else { return nil }
    let wasHeldBack = past.disagreement?.isHeldBack ?? false
    let isRepeated = !isOtherSource && move.change?.direction == .unchanged
    let staysHeldBack = wasHeldBack && isRepeated
    return Disagreement(other: other, isHeldBack: move.isHeldBack || staysHeldBack)
  }

  private mutating func trust(_ place: String?) {
    guard let place, !trustedPlaces.contains(place) else { return }
    trustedPlaces = (trustedPlaces + [place]).suffix(Self.placesKept)
  }

  private mutating func closeLast(next: Date?) {
    guard let last, let series = last.series, !last.isUnsure else { return }
    let end = Span.end(lastSeen: last.lastSeen, next: next)
    bySeries[series.key]?.statistics.hold(from: last.firstSeen, to: end)
  }
}
