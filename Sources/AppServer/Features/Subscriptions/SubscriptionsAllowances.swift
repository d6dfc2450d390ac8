import Accounts

extension Allowance {
  static let messages = Allowance("messages", limit: 120, per: .hour)
  static let statements = Allowance("statements", limit: 60, per: .day)
}
