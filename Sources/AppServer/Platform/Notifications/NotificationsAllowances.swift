import Accounts

extension Allowance {
  static let deviceRegistrations = Allowance("device registrations", limit: 120, per: .hour)
  static let testNotifications = Allowance("test notifications", limit: 60, per: .hour)
}
