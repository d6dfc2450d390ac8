import Accounts

extension Allowance {
  static let catalogueEntries = Allowance("catalogue entries", limit: 500, per: .day)
  static let grocyRequests = Allowance("requests to Grocy", limit: 60, per: .day)
  static let scannedPictures = Allowance("scanned pictures", limit: 3000, per: .quarterHour)
}
