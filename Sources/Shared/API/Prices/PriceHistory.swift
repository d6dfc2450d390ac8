import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// One change of price.
public struct PriceEntry: Payload, Identifiable {
  public typealias ID = Identifier<PriceEntry>

  public enum Origin: String, OpenEnum {
    case check, imported, demo, unknown
    /// Read on a page that the user's browser sent.
    case supplied
    case typed
  }

  public var id: ID
  public var observedAt: Date
  public var lastSeenAt: Date
  public var price: Money
  /// Nil for the first price of a series.
  public var change: PriceChange?
  public var listPrice: Money?
  public var shipping: Money?
  public var seller: String?
  public var evidence: PriceEvidence?
  public var confidence: Double?
  public var isUnsure = false
  /// The country that the shop priced the delivery for, when it is not the shop's own.
  public var destination: String?
  public var origin: Origin
  public var retractedAt: Date?

  public init(
    id: ID,
    observedAt: Date,
    lastSeenAt: Date,
    price: Money,
    change: PriceChange? = nil,
    listPrice: Money? = nil,
    shipping: Money? = nil,
    seller: String? = nil,
    evidence: PriceEvidence? = nil,
    origin: Origin,
    retractedAt: Date? = nil
  ) {
    self.id = id
    self.observedAt = observedAt
    self.lastSeenAt = lastSeenAt
    self.price = price
    self.change = change
    self.listPrice = listPrice
    self.shipping = shipping
    self.seller = seller
    self.evidence = evidence
    self.origin = origin
    self.retractedAt = retractedAt
  }
}

/// Where on the page a price was read, and how it was written there.
public struct PriceEvidence: Payload, Equatable {
  public var source: String
  public var text: String

  public init(source: String, text: String) {
    self.source = source
    self.text = text
  }
}

public struct HistoryQuery: Payload {
  /// Also list the prices that were retracted as wrong.
  public var retracted: Bool?

  public init(retracted: Bool? = nil) {
    self.retracted = retracted
  }
}

public struct ChartQuery: Payload {
  public var from: Date?
  public var to: Date?

  public init(from: Date? = nil, to: Date? = nil) {
    self.from = from
    self.to = to
  }
}

/// A step chart of at most 500 points: each holds until the next.
public struct PriceChart: Payload {
  public struct Point: Payload, Equatable {
    public var at: Date
    /// Nil unless the state is `in_stock`.
    public var amount: Amount?
    public var state: State

    public init(at: Date, amount: Amount? = nil, state: State) {
      self.at = at
      self.amount = amount
      self.state = state
    }
  }

  public enum State: String, OpenEnum {
    case inStock = "in_stock"
    case unavailable, unchecked, unknown
  }

  public var currency: Currency?
  public var points: [Point]

  public init(currency: Currency? = nil, points: [Point]) {
    self.currency = currency
    self.points = points
  }
}

/// How good the current price is, going by the history alone.
public struct Verdict: Payload, Equatable {
  public enum Kind: String, OpenEnum {
    case noPrice = "no-price"
    case tooShort = "too-short"
    case lowestEver = "lowest-ever"
    case lowestInDays = "lowest-in-days"
    case belowAverage = "below-average"
    case aboveAverage = "above-average"
    case usual, unknown
  }

  public var kind: Kind
  /// For how many days the price is known. Time without checks does not count.
  public var knownDays: Int
  public var lowestInDays: Int?
  /// Negative under the average.
  public var percentFromAverage: Int?
  /// The discount that the shop claims against its list price.
  public var advertisedPercent: Int?
  /// The discount against the lowest price of the 30 days before this one; negative when it is
  /// dearer.
  public var actualPercent: Int?
  /// All of it in a sentence or two.
  public var text: String
  /// The housemates whose prices count, for times when the caller has none.
  public var sharedBy: [String] = []

  public init(
    kind: Kind,
    knownDays: Int,
    lowestInDays: Int? = nil,
    percentFromAverage: Int? = nil,
    advertisedPercent: Int? = nil,
    actualPercent: Int? = nil,
    text: String
  ) {
    self.kind = kind
    self.knownDays = knownDays
    self.lowestInDays = lowestInDays
    self.percentFromAverage = percentFromAverage
    self.advertisedPercent = advertisedPercent
    self.actualPercent = actualPercent
    self.text = text
  }
}

public struct VerdictQuery: Payload {
  /// Defaults to the caller's.
  public var language: Language?

  public init(language: Language? = nil) {
    self.language = language
  }
}
