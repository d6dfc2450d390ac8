import Money

/// One size or colour of a product.
public struct ProductVariant: Codable, Sendable, Hashable {
  /// Reads this variant when given as a request's `variant`. On Amazon it is the ASIN, and only
  /// `url` reads it.
  public var id: String
  public var name: String?
  public var url: String?
  public var price: ShownPrice?
  /// `in_stock` or `out_of_stock`; nil when the page does not tell.
  public var status: ReadingStatus?

  public init(
    id: String,
    name: String? = nil,
    url: String? = nil,
    price: ShownPrice? = nil,
    status: ReadingStatus? = nil
  ) {
    self.id = id
    self.name = name
    self.url = url
    self.price = price
    self.status = status
  }
}

/// Another way to buy the product than the one that a reading's `price` is for.
public struct OtherOffer: Codable, Sendable, Hashable {
  public enum Kind: String, Codable, Sendable, CaseIterable {
    /// Refurbished too.
    case used
    case otherSeller = "other-seller"
    case member
    case subscription
  }

  public var kind: Kind
  public var price: ShownPrice
  public var seller: String?
  public var shipping: ShownPrice?

  public init(kind: Kind, price: ShownPrice, seller: String? = nil, shipping: ShownPrice? = nil) {
    self.kind = kind
    self.price = price
    self.seller = seller
    self.shipping = shipping
  }
}

/// The price of a measure of the product, such as 4.20 EUR for `100 g`.
public struct UnitPrice: Codable, Sendable, Hashable {
  public var amount: Amount
  public var currency: Currency?
  /// As the page writes it.
  public var unit: String

  public init(_ price: ShownPrice, per unit: String) {
    amount = price.amount
    currency = price.currency
    self.unit = unit
  }

  public var price: ShownPrice { ShownPrice(amount, currency) }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(price.amountText, forKey: .amount)
    try container.encode(currency, forKey: .currency)
    try container.encode(unit, forKey: .unit)
  }
}
