import Accounts

extension Allowance {
  static let catalogueSearches = Allowance(
    "searches of the comics catalogue",
    limit: 60,
    per: .hour
  )
  static let komgaRequests = Allowance("requests to Komga", limit: 30, per: .hour)
}
