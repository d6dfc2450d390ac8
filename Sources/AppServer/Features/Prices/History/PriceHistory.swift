import API
import Foundation
import Money

/// One record of a product's prices: the public one, or one user's own. It holds only the end of
/// the spans.
struct PriceHistory: Sendable {
  typealias ID = Identifier<PriceHistory>

  /// What a page must still be for its price to belong here.
  struct Identity: Decodable, Sendable {
    var sku: String?
    var heading: String?
    var variant: String?
    /// For amounts that the page shows without one.
    var currency: Currency?
    var hasNamedCurrency = false
  }

  /// How its checks have gone.
  struct CheckState: Decodable, Sendable {
    var status = Product.Status.pending
    var cause: String?
    var message: String?
    var checkedAt: Date?
    /// The server's last reading, and the owner's.
    var readAt: Date?
    var suppliedAt: Date?
    var failures = 0
    var failingSince: Date?
    /// A price that waits to be seen a second time.
    var held: Span?
    var volatileUntil: Date?
    /// The check from which the wait for the next one is counted.
    var waitingSince: Date?
    var nextCheckAt: Date
  }

  let id: ID
  let product: Product.ID
  /// Nil for the public history.
  let owner: User.ID?
  /// Rises with each write, so that a check can tell whether its copy is still good.
  var revision = 0
  var method = ReadingMethod()
  /// False while `method` is that of the public history or of the shop.
  var hasMethod = false
  var identity = Identity()
  var check: CheckState
  var past = PastPrices()
  /// False until `past` has been stored for a migrated history.
  var isPastStored = true
  /// False while `past` holds only the newest span. That can tell that a check found nothing new,
  /// and no more.
  var isPastWhole = true
  /// The last span, retracted or not.
  var newest: Span?

  var isPublic: Bool { owner == nil }
  /// By the server.
  var wasRead: Bool { check.readAt != nil }
  var hasReading: Bool { wasRead || check.suppliedAt != nil }
}
