import API
import Database
import Money
import Service

/// What an alert carries beside its words: the picture, the shop's link, and the amounts as data.
struct AlertAttachments {
  private struct Facts: Encodable {
    struct Item: Encodable {
      let id: Product.ID
      let title: String
      let shop: String
      let url: String
    }

    let product: Item
    let shopUrl: String
    let price: Money
    let previousPrice: Money?
    let shipping: Money?
    let offer: OfferKind?
    let rule: AlertRule?
  }

  private struct OwnName: Decodable {
    let userID: User.ID
    let name: String
  }

  private let product: ProductRecord
  private let title: String
  private let picture: Picture.ID?
  private let ownNames: [User.ID: String]

  init(for locked: LockedProduct, on history: PriceHistory) async throws {
    product = locked.record
    title = try await locked.title(in: history)
    picture = try await locked.tx.first(
      """
      SELECT images[1] FROM product
      WHERE id = \(locked.id) AND images <> '{}' AND \(history.wasRead)
      """
    )
    let names: [OwnName] = try await locked.tx.rows(
      "SELECT user_id, name FROM tracking WHERE product_id = \(locked.id) AND name IS NOT NULL"
    )
    ownNames = Dictionary(uniqueKeysWithValues: names.map { ($0.userID, $0.name) })
  }

  /// What `user` calls the product.
  func name(for user: User.ID) -> String { ownNames[user] ?? title }

  func attachment(
    named name: String,
    for step: PriceStep,
    rule: AlertRule?,
    offer: OfferKind? = nil
  ) throws -> InboxAttachment {
    let currency = step.series.currency
    let facts = Facts(
      product: Facts.Item(id: product.id, title: name, shop: product.shop, url: product.url),
      shopUrl: product.url,
      price: step.paid,
      previousPrice: step.previous.map { Money($0.paid, currency) },
      shipping: step.cost.shipping.map { Money($0, currency) },
      offer: offer,
      rule: rule
    )
    return InboxAttachment(
      picture: picture?.url,
      link: product.url,
      linkTitle: product.shop,
      data: try JSONValue(encoding: facts).members ?? [:]
    )
  }
}
