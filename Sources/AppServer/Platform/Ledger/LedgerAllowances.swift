import Accounts

extension Allowance {
  static let friendRequests = Allowance("friend requests", limit: 30, per: .day)
  static let repayments = Allowance("repayments", limit: 100, per: .day)
  static let sharedCosts = Allowance("shared costs", limit: 200, per: .day)
  static let simplifications = Allowance("simplifications", limit: 20, per: .day)
}
