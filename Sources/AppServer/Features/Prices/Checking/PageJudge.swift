import API
import Foundation
import Money
import ScraperContract
import ShopLink

/// What one check fetched.
struct CheckedPage: Sendable {
  enum Occasion: Sendable {
    case scheduled
    /// A user asked for it. If it fails, the next check stays where it was.
    case requested
    /// A user has seen this reading, and says that it is the product's price.
    case vouched
  }

  let first: Reading
  /// Fetched when the first was in doubt.
  var second: Reading?
  var occasion = Occasion.scheduled
  /// The history's owner sent it, so it cannot be fetched again.
  var isSupplied = false
}

/// Decides what a page means for one history.
struct PageJudge {
  /// A move of this many percent, either way, needs a second fetch.
  static let doubtfulPercent: Int64 = 30
  /// Under this, the reader's price needs something else to speak for it.
  static let trustedConfidence = 0.8

  let history: PriceHistory
  let product: ProductRecord
  let now: Date

  static func isLargeMove(from old: Amount, to new: Amount) -> Bool {
    (new - old).magnitude >= old.scaled(by: doubtfulPercent, over: 100) ?? old
  }

  func needsSecondFetch(after page: Reading) -> Bool {
    guard case .success(let span) = span(of: page) else { return false }
    return isDoubtful(span) && !isHeld(span)
  }

  /// The span to believe, and the page that showed it.
  func judge(_ page: CheckedPage) throws(CheckFailure) -> (span: Span, page: Reading) {
    guard page.occasion != .vouched else { return (try vouchedSpan(of: page.first), page.first) }
    let span = try span(of: page.first).get()
    guard isDoubtful(span) else { return (span, page.first) }
    if page.isSupplied || isHeld(span) { return (confirmed(span, on: page.first), page.first) }
    guard let second = page.second, case .success(let again) = self.span(of: second) else {
      throw .unconfirmed(span)
    }
    if again.hasSamePrice(as: span) { return (confirmed(again, on: second), second) }
    guard !isDoubtful(again) else { throw .unconfirmed(again) }
    return (again, second)
  }

  private func plainSpan(of reading: Reading) -> Span {
    Span(
      reading,
      selector: history.method.selector,
      knownCurrency: history.identity.currency,
      now: now
    )
  }

  private func vouchedSpan(of page: Reading) throws(CheckFailure) -> Span {
    let reading = history.method.reading(of: page)
    guard reading.isOfProduct else { throw CheckFailure(reading) }
    if let other = product.otherASIN(in: reading) { throw .otherProduct(other) }
    var span = plainSpan(of: reading)
    span.startsOver = true
    return span
  }

  private func span(of page: Reading) -> Result<Span, CheckFailure> {
    let reading = history.method.reading(of: page)
    guard reading.isOfProduct else { return .failure(CheckFailure(reading)) }
    var span = plainSpan(of: reading)
    if let other = history.otherProduct(in: reading, span: span, of: product) {
      return .failure(.otherProduct(other))
    }
    if let retracted = history.past.retracted, span.status == .inStock,
      span.amount == retracted.amount,
      span.currency == retracted.currency, span.selector == retracted.selector
    {
      return .failure(.stillRetracted)
    }
    span.isUnsure = isUnsure(span)
    if let known = known(before: span), !known.isImported {
      span.startsOver = known.selector != span.selector
    }
    return .success(span)
  }

  /// The last price of the span's series.
  private func known(before span: Span) -> Span? { history.past[span.series]?.latest }

  /// A second fetch would only repeat a misreading, so it lends no trust.
  private func isUnsure(_ span: Span) -> Bool {
    guard span.status == .inStock, let confidence = span.confidence,
      confidence < Self.trustedConfidence
    else {
      return false
    }
    let isAtTrustedPlace = span.place.map(history.past.trustedPlaces.contains) ?? false
    return !isAtTrustedPlace && span.amount != known(before: span)?.amount
  }

  /// Whether it must be seen a second time before it is believed.
  private func isDoubtful(_ span: Span) -> Bool {
    guard let new = span.cost?.paid, !span.startsOver, history.hasReading else { return false }
    if let last = history.past.last, last.hasSamePrice(as: span) { return false }
    guard let known = known(before: span), !known.isImported, let old = known.cost?.paid else {
      return history.past.currentSeries != nil
    }
    guard new != old else { return false }
    let isReadDifferently =
      span.evidenceSource != known.evidenceSource || span.reader != known.reader
    return isReadDifferently || Self.isLargeMove(from: old, to: new)
  }

  private func isHeld(_ span: Span) -> Bool {
    guard let held = history.check.held else { return false }
    return held.hasSamePrice(as: span) && now.timeIntervalSince(held.lastSeen) <= Span.longestGap
  }

  private func confirmed(_ span: Span, on page: Reading) -> Span {
    guard let known = known(before: span), !known.isImported, let old = known.amount,
      let new = span.amount
    else {
      return span
    }
    var span = span
    span.startsOver =
      span.reader != known.reader && !showsRealChange(from: known, to: span, on: page)
    span.isSuddenRise = new > old && !span.startsOver
    return span
  }

  /// Whether the page changed, and not just the reader's opinion of it.
  private func showsRealChange(from known: Span, to span: Span, on page: Reading) -> Bool {
    guard span.evidenceText != known.evidenceText, span.amount != known.amount else { return false }
    if span.selector != nil { return true }
    if let place = span.place, place == known.place { return true }
    guard let candidates = page.candidates else {
      return span.evidenceSource == known.evidenceSource
    }
    // Where the old amount was read, it is gone.
    let isStillThere = candidates.contains { candidate in
      let isSameSource = candidate.source.rawValue == known.evidenceSource
      return candidate.amount == known.amount
        && (isSameSource || span.evidenceSource != known.evidenceSource)
    }
    return !isStillThere
  }
}
