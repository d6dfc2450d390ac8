extension Allowance {
  public static let accountImports = Allowance("account imports", limit: 10, per: .hour)
  static let avatarUploads = Allowance("avatar uploads", limit: 30, per: .hour)
  static let exports = Allowance("exports", limit: 20, per: .hour)
  static let passwordResets = Allowance("password resets", limit: 60, per: .hour)
  static let providerSignIns = Allowance(
    "sign-ins from this address",
    limit: 200,
    per: .quarterHour
  )
  static let resetMails = Allowance("reset mails", limit: 5, per: .hour)
  static let resetMailsFromAddress = Allowance(
    "reset mails from this address",
    limit: 30,
    per: .hour
  )
  static let signUps = Allowance("sign-ups from this address", limit: 60, per: .hour)
  static let verificationMails = Allowance("verification mails", limit: 5, per: .hour)
  static let wrongPasswords = Allowance("wrong passwords", limit: 10, per: .quarterHour)
  static let wrongPasswordsForAccount = Allowance(
    "wrong passwords for this account",
    limit: 40,
    per: .quarterHour
  )
  static let wrongPasswordsFromAddress = Allowance(
    "wrong passwords from this address",
    limit: 100,
    per: .quarterHour
  )

  static func additions(limit: Int) -> Allowance {
    Allowance("additions for one day", limit: limit, per: .day)
  }

  static func importedLinks(limit: Int) -> Allowance {
    Allowance("imported links", limit: limit, per: .day)
  }
}
