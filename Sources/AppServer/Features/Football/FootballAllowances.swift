import Accounts

extension Allowance {
  static let tickets = Allowance("tickets", limit: 200, per: .day)
}
