import Accounts

extension Allowance {
  static let bulkChecks = Allowance(
    "checks of many products",
    limit: BulkChanges.mostProducts,
    per: .day
  )
  static let checksOnRequest = Allowance("checks on request", limit: 60, per: .hour)
  static let comments = Allowance("comments", limit: 30, per: .hour)
  static let shopSearches = Allowance("searches at other shops", limit: 20, per: .hour)
  static let suppliedPages = Allowance("supplied pages", limit: 600, per: .hour)
  static let trialReadings = Allowance("trial readings", limit: 60, per: .hour)
  static let typedPrices = Allowance("typed prices", limit: 600, per: .hour)
}
