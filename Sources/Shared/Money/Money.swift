/// An exact amount with its currency. In JSON: `{"amount": "12.99", "currency": "EUR"}`.
public struct Money: Sendable, Hashable, Codable {
  public var amount: Amount
  public var currency: Currency

  public init(_ amount: Amount, _ currency: Currency) {
    self.amount = amount
    self.currency = currency
  }

  /// The amount with the currency's usual decimals: `80.00`, but `1200` in yen.
  public var amountText: String { amount.text(minimumDecimals: currency.decimals) }

  /// Rounded to the currency's smallest unit.
  public var rounded: Money { Money(amount.rounded(decimals: currency.decimals), currency) }

  /// The same, except that an amount under the smallest unit stays as it is: a part can cost
  /// $0.0012.
  public var roundedUnlessTiny: Money {
    let smallestUnit = Amount(units: 1, decimals: currency.decimals) ?? .zero
    return amount.magnitude < smallestUnit ? self : rounded
  }

  private enum CodingKeys: CodingKey {
    case amount, currency
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(amountText, forKey: .amount)
    try container.encode(currency.code, forKey: .currency)
  }
}

extension Money: LosslessStringConvertible {
  /// Reads the form that `description` writes: `12.99 EUR`.
  public init?(_ text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: " "))
    guard parts.count == 2, let amount = Amount(bytes: parts[0]),
      let currency = Currency(String(decoding: parts[1], as: UTF8.self))
    else { return nil }
    self.init(amount, currency)
  }

  public var description: String { "\(amountText) \(currency.code)" }
}
