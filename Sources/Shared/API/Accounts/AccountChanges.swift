// An account without a password leaves `currentPassword` out, and must have signed in within the
// last ten minutes.

public struct PasswordChange: Payload {
  public var currentPassword: String?
  public var newPassword: String

  public init(currentPassword: String? = nil, newPassword: String) {
    self.currentPassword = currentPassword
    self.newPassword = newPassword
  }
}

public struct EmailChange: Payload {
  public var currentPassword: String?
  public var email: String

  public init(currentPassword: String? = nil, email: String) {
    self.currentPassword = currentPassword
    self.email = email
  }
}

public struct AccountDeletion: Payload {
  public var currentPassword: String?

  public init(currentPassword: String? = nil) {
    self.currentPassword = currentPassword
  }
}

public struct AccountImport: Payload {
  public var imported: [String]
  /// Parts of the file that belong to modules which this Magpie does not run.
  public var skipped: [String]
  /// What else was left out, in sentences.
  public var omissions: [String]?

  public init(imported: [String], skipped: [String], omissions: [String]? = nil) {
    self.omissions = omissions
    self.imported = imported
    self.skipped = skipped
  }
}
