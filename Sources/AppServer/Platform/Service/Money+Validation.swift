import API
import Money

extension Money {
  /// A cost that a user states: in whole cents, and small enough for any sum of such. Unlike a
  /// price, it may be nothing.
  public func checkedCost(_ field: String) throws -> Money {
    let highest = Amount(millionths: 1_000_000_000 * 1_000_000)
    _ = try amount.checked("\(field).amount", in: .zero...highest)
    return amount == .zero ? self : try checkedPositive(field)
  }

  /// Or a 422 that names `field`.
  public func checkedPositive(_ field: String) throws -> Money {
    guard amount > .zero else {
      throw Problem.invalid("\(field).amount", "must be more than zero", .notPositive)
    }
    guard rounded == self else {
      throw Problem.invalid(
        "\(field).amount",
        "may have \(currency.decimals) decimals in \(currency)",
        .tooManyDecimals(currency: currency, decimals: currency.decimals)
      )
    }
    return self
  }
}
