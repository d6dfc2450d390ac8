import API
import Money
import Service

extension AlertRule {
  /// The rule as it is stored, or a 422.
  func validated(field: String = "rule", currency: Currency?) throws -> AlertRule {
    switch self {
    case .never, .unknown:
      return .never
    case .always(let quietDays):
      return .always(quietDays: try quietDays?.checked("\(field).quietDays", in: 0...365))
    case .percent(let percent):
      guard (0.01...99.99).contains(percent) else {
        throw Problem.invalid(
          "\(field).percent",
          "must be more than 0 and less than 100",
          .invalidPercent
        )
      }
      return .percent((percent * 100).rounded() / 100)
    case .target(let amount, let given):
      guard amount > .zero else {
        throw Problem.invalid("\(field).amount", "must be more than zero", .notPositive)
      }
      if let given, let currency, given != currency {
        throw Problem.invalid(
          "\(field).currency",
          "must be \(currency), the currency that the price is in",
          .wrongCurrency(currency: currency)
        )
      }
      return .target(amount, given ?? currency)
    }
  }
}
