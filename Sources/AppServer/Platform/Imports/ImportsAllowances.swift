import Accounts

extension Allowance {
  static let imports = Allowance("imports", limit: 60, per: .day)
  static let previews = Allowance("previews", limit: 600, per: .day)
}
