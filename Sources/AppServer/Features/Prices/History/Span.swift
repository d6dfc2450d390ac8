import API
import Database
import Foundation
import Money
import Runtime

/// A stretch of time in which every check read the same thing.
struct Span: Codable, Sendable, Equatable {
  /// After a longer time without a reading, the price in between is unknown.
  static let longestGap: TimeInterval = .days(3)

  var id = PriceEntry.ID()
  var firstSeen: Date
  var lastSeen: Date
  /// How many update runs saw it. A second fetch that confirms a reading is part of the same run.
  var runs = 1
  /// The version of the reader that saw it last.
  var reader = 0
  /// It rose in a way that had to be confirmed. Until a second run sees it, the way back down is no
  /// drop.
  var isSuddenRise = false
  /// It was read in a new way, so it is not compared with what came before.
  var startsOver = false
  /// The reader doubts it. It is shown, but counts for nothing.
  var isUnsure = false
  var status: Product.Status
  var amount: Amount?
  var currency: Currency?
  /// The country that the shop priced for, when it is not its own.
  var destination: String?
  var shipping: Amount?
  var listPrice: Amount?
  /// What the coupon takes off.
  var coupon: Amount?
  var couponText: String?
  var seller: String?
  var evidenceSource: String?
  var evidenceText: String?
  /// Where on the page the amount stood.
  var place: String?
  var selector: String?
  var confidence: Double?
  var origin = PriceEntry.Origin.check
  var retractedAt: Date?

  /// Nil unless it could be bought, in a known currency.
  var price: Money? { status == .inStock ? money(amount) : nil }
  var series: Series? { price.map { Series(currency: $0.currency, destination: destination) } }

  var cost: Cost? {
    guard let price else { return nil }
    guard let coupon, coupon < price.amount else {
      return Cost(paid: price.amount, shipping: shipping)
    }
    return Cost(paid: price.amount - coupon, shipping: shipping)
  }

  var isImported: Bool { origin == .imported }
  /// The history's owner sent the page, or typed the price.
  var isSupplied: Bool { origin == .supplied || origin == .typed }
  /// The server saw it, so other histories may have it too.
  var isFetched: Bool { !isImported && !isSupplied }
  var isFleetingRise: Bool { isSuddenRise && runs == 1 }

  func money(_ amount: Amount?) -> Money? {
    guard let amount, let currency else { return nil }
    return Money(amount, currency)
  }

  /// Whether two fetches agree on what it costs.
  func hasSamePrice(as other: Span) -> Bool {
    status == other.status && amount == other.amount && coupon == other.coupon
      && currency == other.currency && destination == other.destination
  }

  func saysTheSame(as other: Span) -> Bool {
    let hasSameTerms =
      shipping == other.shipping && listPrice == other.listPrice && seller == other.seller
    let hasSameSource = evidenceSource == other.evidenceSource && selector == other.selector
    return hasSamePrice(as: other) && hasSameTerms && hasSameSource && isUnsure == other.isUnsure
  }

  /// A price holds until the check that finds another, unless that check came too late to tell.
  static func end(lastSeen: Date, next: Date?) -> Date {
    guard let next, next.timeIntervalSince(lastSeen) <= longestGap else { return lastSeen }
    return next
  }
}

extension Product.Status: SQLValue {}
extension PriceEntry.Origin: SQLValue {}
