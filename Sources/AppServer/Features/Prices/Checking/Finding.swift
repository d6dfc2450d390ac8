import API
import Foundation
import Money
import ScraperContract

/// What a reading means for a product.
enum Finding: Equatable {
  case span(Span)
  /// Nothing is added to the history.
  case failure(Product.Status, cause: String?, message: String)

  /// A move of this many percent, either way, needs a second fetch.
  static let doubtfulPercent: Int64 = 30

  init(_ reading: Reading, sku: String?, currency: Currency?, now: Date) {
    let status = Product.Status(reading.status)
    guard [.inStock, .outOfStock, .noOffer].contains(status) else {
      let fallback =
        status == .notFound
        ? "The page is gone." : status == .notProduct ? "The page shows no product." : "The page could not be read."
      self = .failure(status, cause: reading.cause?.rawValue, message: reading.message?.storable(300) ?? fallback)
      return
    }
    if let sku, let found = reading.sku?.storable(200), found != sku {
      self = .otherProduct(found)
      return
    }
    let shown = reading.price.flatMap { $0.amount > .zero ? $0 : nil }
    var span = Span(
      firstSeen: now, lastSeen: now, reader: reading.reader,
      status: status == .inStock && shown == nil ? .noOffer : status)
    if let shown {
      (span.amount, span.currency) = (shown.amount, shown.currency ?? currency)
      func amount(_ other: ShownPrice?) -> Amount? {
        other?.currency ?? span.currency == span.currency ? other?.amount : nil
      }
      (span.shipping, span.listPrice) = (amount(reading.shipping), amount(reading.listPrice))
      span.coupon =
        amount(reading.coupon?.amount)
        ?? reading.coupon?.percent.flatMap {
          shown.amount.scaled(by: Int64($0), over: 100)?.rounded(decimals: span.currency?.decimals ?? 2)
        }
      (span.couponText, span.seller) = (reading.coupon?.text.storable(200), reading.seller?.storable(200))
      (span.evidenceSource, span.evidenceText) = (
        reading.evidence?.source.rawValue, reading.evidence?.text.storable(200)
      )
    }
    self = .span(span)
  }

  static func otherProduct(_ sku: String) -> Finding {
    .failure(.error, cause: "other-product", message: "The link now leads to another product (\(sku)).")
  }

  static let stillRetracted = Finding.failure(
    .error, cause: "still-retracted",
    message: "The page still reads as the price that was retracted. Pick the right one.")

  static let unconfirmed = Finding.failure(
    .error, cause: "unconfirmed", message: "The page showed a very different price, and a second look did not agree.")

  static func isLargeMove(from old: Amount, to new: Amount) -> Bool {
    (new - old).magnitude >= old.scaled(by: doubtfulPercent, over: 100) ?? old
  }

  /// At least two thirds of the shorter name's words are in the other.
  static func isSameName(_ one: String, _ other: String) -> Bool {
    let words = [one, other].map { Set($0.lowercased().split { !$0.isLetter && !$0.isNumber }) }
    return words[0].intersection(words[1]).count * 3 >= min(words[0].count, words[1].count) * 2
  }

  func isNewPrice(after known: Span?) -> Bool {
    if case .span(let span) = self { span.status == .inStock && span.amount != known?.amount } else { false }
  }

  /// Whether this must be seen a second time before it is believed. `known` is the last price in stock.
  func isDoubtful(after known: Span?) -> Bool {
    guard case .span(let span) = self, span.status == .inStock, let new = span.amount, let known, let old = known.amount
    else { return false }
    guard span.currency == known.currency || known.currency == nil else { return true }
    return new != old && (Self.isLargeMove(from: old, to: new) || span.evidenceSource != known.evidenceSource)
  }

  /// What to believe when a doubtful finding is followed by `second`.
  func settled(by second: Finding, after known: Span?) -> Finding {
    guard case .span(let first) = self, case .span(var again) = second else { return second }
    guard (first.status, first.amount, first.currency) == (again.status, again.amount, again.currency) else {
      return second.isDoubtful(after: known) ? .unconfirmed : second
    }
    again.isSuddenRise = again.currency == known?.currency && again.amount ?? .zero > known?.amount ?? .zero
    return .span(again)
  }
}

extension Product.Status {
  init(_ status: ReadingStatus) {
    self = Self(rawValue: status.rawValue) ?? .error
  }
}

extension String {
  /// Text from a shop, made fit to store: no NUL, and no longer than `limit`. Nil when nothing is left.
  func storable(_ limit: Int) -> String? {
    guard utf8.count > limit || utf8.contains(0) else { return isEmpty ? nil : self }
    let text = String(String.UnicodeScalarView(unicodeScalars.lazy.filter { $0.value != 0 }.prefix(limit)))
    return text.isEmpty ? nil : text
  }
}
