import Money

/// An amount as a page shows it. The currency is nil when the page does not tell.
public struct ShownPrice: Codable, Sendable, Hashable {
  public var amount: Amount
  public var currency: Currency?

  public init(_ amount: Amount, _ currency: Currency?) {
    self.amount = amount
    self.currency = currency
  }

  public var money: Money? { currency.map { Money(amount, $0) } }
  public var amountText: String { amount.text(minimumDecimals: currency?.decimals ?? 2) }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(amountText, forKey: .amount)
    try container.encode(currency, forKey: .currency)
  }
}

/// A discount that the buyer must tick or enter. It is never part of the price.
public struct Coupon: Codable, Sendable, Hashable {
  public var amount: ShownPrice?
  public var percent: Int?
  public var text: String

  public init(amount: ShownPrice? = nil, percent: Int? = nil, text: String) {
    self.amount = amount
    self.percent = percent
    self.text = text
  }
}

/// Where on the page a price was read, and how it was written there.
public struct Evidence: Codable, Sendable, Hashable {
  public enum Source: String, Codable, Sendable, CaseIterable {
    case buyBox = "buy-box"
    case jsonLD = "json-ld"
    /// Microdata and RDFa.
    case microdata
    case openGraph = "open-graph"
    /// Data that a shop platform or an analytics tag embeds in a script.
    case embeddedData = "embedded-data"
    case visibleText = "visible-text"
    case selector
  }

  public var source: Source
  public var text: String
  /// Names the spot on the page. It stays the same when only the amount there changes.
  public var place: String?

  public init(source: Source, text: String, place: String? = nil) {
    self.source = source
    self.text = text
    self.place = place
  }
}

/// An amount that the reader considered.
public struct PriceCandidate: Codable, Sendable, Hashable {
  /// What the amount is for.
  public enum Kind: String, Codable, Sendable, CaseIterable {
    case price
    case listPrice = "list-price"
    case perUnit = "per-unit"
    case instalment
    case shipping
    case saving
    case beforeTax = "before-tax"
    case member
    case subscription
    case used
    case addOn = "add-on"
    case converted
    case cartTotal = "cart-total"
    case variant
    case otherProduct = "other-product"
    case other
  }

  public var kind: Kind?
  public var amount: Amount
  public var currency: Currency?
  public var source: Evidence.Source
  public var text: String
  public var score: Int
  public var reasons: [String]
  /// Reads this candidate when given as the request's `selector`.
  public var selector: String?

  public init(
    amount: Amount,
    currency: Currency?,
    source: Evidence.Source,
    text: String,
    score: Int,
    reasons: [String],
    selector: String? = nil,
    kind: Kind? = nil
  ) {
    self.kind = kind
    self.amount = amount
    self.currency = currency
    self.source = source
    self.text = text
    self.score = score
    self.reasons = reasons
    self.selector = selector
  }
}
