import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// When a price is worth an alert. In JSON: `{"kind": "percent", "percent": 10}`.
public enum AlertRule: Payload, Hashable, CodedAs {
  /// Any fall; with `quietDays`, only one under every price alerted in that time.
  case always(quietDays: Int? = nil)
  case never
  /// At least so many percent under the price when the rule was saved.
  case percent(Double)
  /// At or under the amount. The currency defaults to the product's.
  case target(Amount, Currency? = nil)
  /// A kind from a later release.
  case unknown

  public enum Kind: String, OpenEnum {
    case always, never, percent, target, unknown
  }

  public struct Coded: Codable {
    let kind: Kind
    let quietDays: Int?
    let percent: Double?
    let amount: Amount?
    let currency: Currency?
  }

  private enum CodingKeys: CodingKey {
    case kind, quietDays, percent, amount, currency
  }

  public static func sample() -> AlertRule { .never }

  public init(from decoder: any Decoder) throws {
    let fields = try Coded(from: decoder)
    func needed<Value>(_ value: Value?, _ key: CodingKeys) throws -> Value {
      guard let value else {
        throw DecodingError.keyNotFound(
          key,
          .init(codingPath: decoder.codingPath, debugDescription: "")
        )
      }
      return value
    }
    self =
      switch fields.kind {
      case .always: .always(quietDays: fields.quietDays)
      case .never: .never
      case .percent: .percent(try needed(fields.percent, .percent))
      case .target: .target(try needed(fields.amount, .amount), fields.currency)
      case .unknown: .unknown
      }
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    switch self {
    case .always(let quietDays):
      try container.encode(Kind.always, forKey: .kind)
      if let quietDays { try container.encode(quietDays, forKey: .quietDays) }
    case .never:
      try container.encode(Kind.never, forKey: .kind)
    case .percent(let percent):
      try container.encode(Kind.percent, forKey: .kind)
      try container.encode(
        Int(exactly: percent).map(JSONValue.integer) ?? .number(percent),
        forKey: .percent
      )
    case .target(let amount, let currency):
      try container.encode(Kind.target, forKey: .kind)
      try container.encode(amount.text(minimumDecimals: currency?.decimals ?? 2), forKey: .amount)
      if let currency { try container.encode(currency, forKey: .currency) }
    case .unknown:
      try container.encode(Kind.unknown, forKey: .kind)
    }
  }
}

public struct PreviewRule: Payload {
  public var rule: AlertRule
  /// These two default to those of the caller's tracking.
  public var minimumDrop: Double?
  public var soldByShop: Bool?

  public init(rule: AlertRule) {
    self.rule = rule
  }
}

/// What a rule would have done, had it been saved a year ago or when the history begins.
public struct RulePreview: Payload {
  public struct Firing: Payload, Equatable {
    public var at: Date
    public var price: Money

    public init(at: Date, price: Money) {
      self.at = at
      self.price = price
    }
  }

  /// Nil when there is no history.
  public var since: Date?
  public var firings: [Firing]
  /// The price at which the rule would fire if it were saved now.
  public var threshold: Money?
  public var alreadyMet: Bool

  public init(since: Date? = nil, firings: [Firing], threshold: Money? = nil, alreadyMet: Bool) {
    self.since = since
    self.firings = firings
    self.threshold = threshold
    self.alreadyMet = alreadyMet
  }
}
