import Money

extension Amount {
  public static let largest = Amount(millionths: 999_999_999_999_000_000)
}

extension Sequence<Amount> {
  /// It stops at the largest whole amount, which every currency can show.
  public var sum: Amount { Swift.min(reduce(.zero, +), .largest) }
}

extension Sequence<Money> {
  public var sumsByCurrency: [Money] {
    Dictionary(grouping: self, by: \.currency)
      .map { currency, amounts in Money(amounts.map(\.amount).sum, currency) }
      .sorted { $0.currency < $1.currency }
  }
}

extension Money {
  public var magnitude: Money { Money(amount.magnitude, currency) }

  /// Parts in whole cents (or yen) that add up to this amount. What does not divide goes to the
  /// largest remainders, and among equals to the first. With no shares at all, the first pays
  /// everything.
  public func split(by shares: [Int]) -> [Money] {
    let total = Int64(shares.reduce(0, +))
    guard total > 0 else { return shares.indices.map { $0 == 0 ? self : Money(.zero, currency) } }
    var cent: Int64 = 1
    for _ in currency.decimals..<Amount.maximumDecimals { cent *= 10 }
    let cents = rounded.amount.millionths / cent
    let exact = shares.map { total.dividingFullWidth(cents.multipliedFullWidth(by: Int64($0))) }
    var parts = exact.map(\.quotient)
    // The sort is stable, which keeps the first among equals first.
    let byRemainder = exact.indices.sorted { exact[$0].remainder > exact[$1].remainder }
    let centsLeft = Int(cents - parts.reduce(0, +))
    for index in byRemainder.prefix(centsLeft) { parts[index] += 1 }
    return parts.map { Money(Amount(millionths: $0 * cent), currency) }
  }
}
