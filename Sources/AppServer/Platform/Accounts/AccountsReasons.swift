import API

extension ProblemReason {
  static let accountDisabled = Self(
    "account-disabled",
    "The administrator has disabled this account."
  )
  static let administratorExists = Self(
    "administrator-exists",
    "This Magpie already has an administrator."
  )
  static let emailOfOtherAccount = Self(
    "email-of-other-account",
    "An account has this address. Sign in to it, then add this provider."
  )
  static let emailTaken = Self("email-taken", "There is already an account with this address.")
  static let exportFromNewerMagpie = Self(
    "export-from-newer-magpie",
    "This file is from a newer Magpie. Upgrade this one first."
  )
  static let identityTaken = Self(
    "identity-taken",
    "That sign-in already belongs to another account."
  )
  static let invalidInvitation = Self(
    "invalid-invitation",
    "This invitation has expired or was already used."
  )
  static let invalidToken = Self("invalid-token", "Your sign-in has expired. Sign in again.")
  static let invalidUsername = Self(
    "invalid-username",
    "Use 3 to 30 letters, digits, dots, dashes or underscores."
  )
  static let invitationRequired = Self(
    "invitation-required",
    "You need an invitation to register here."
  )
  static let lastSignIn = Self(
    "last-sign-in",
    "This is the only way to sign in. Set a password first."
  )
  static let linkExpired = Self("link-expired", "This link has expired or was already used.")
  static let noFreeUsername = Self("no-free-username", "No free username was found. Try again.")
  static let noMail = Self("no-mail", "This Magpie sends no mail. Ask the administrator.")
  static let noSuchAccount = Self("no-such-account", "There is no such account.")
  static let noSuchAddress = Self("no-such-address", "There is no such address.")
  static let noSuchIdentity = Self("no-such-identity", "There is no such identity.")
  static let noSuchModule = Self("no-such-module", "There is no such module.")
  static let noSuchSession = Self("no-such-session", "There is no such session.")
  static let noSuchSignInProvider = Self(
    "no-such-sign-in-provider",
    "There is no such sign-in provider."
  )
  static let noSuchToken = Self("no-such-token", "There is no such token.")
  static let noSuchUser = Self("no-such-user", "There is no such user.")
  static let notAccountExport = Self("not-account-export", "Choose a file that Magpie exported.")
  static let notOneLine = Self("not-one-line", "Write one line of plain text.")
  static let ownAccount = Self(
    "own-account",
    "Another administrator has to do this to your account."
  )
  static let providerGaveNoEmail = Self(
    "provider-gave-no-email",
    "The provider gave no e-mail address. Allow it to, or register with a password."
  )
  static let providerUnavailable = Self(
    "provider-unavailable",
    "The sign-in provider cannot be used now."
  )
  static let registrationClosed = Self("registration-closed", "This Magpie takes no new accounts.")
  static let sessionEnded = Self("session-ended", "The session has ended. Sign in again.")
  static let sessionRequired = Self(
    "session-required",
    "A personal API token cannot do this. Sign in."
  )
  static let signInAgain = Self(
    "sign-in-again",
    "Sign in again, then repeat this within ten minutes."
  )
  static let signInExpired = Self(
    "sign-in-expired",
    "This sign-in has expired, or began in another tab. Start again."
  )
  static let signInRefused = Self(
    "sign-in-refused",
    "The sign-in through this provider failed. Try again."
  )
  static let signInToAdd = Self("sign-in-to-add", "Sign in to add a product.")
  static let termsNotAccepted = Self("terms-not-accepted", "Accept the terms to create an account.")
  static let timeInPast = Self("time-in-past", "Choose a time in the future.")
  static let usernameTaken = Self("username-taken", "Someone else has this username.")
  static let wrongCredentials = Self("wrong-credentials", "Wrong e-mail address or password.")
  static let wrongPassword = Self("wrong-password", "That is not your current password.")

  static func allowanceUsedUp(minutes: Int) -> Self {
    Self(
      "allowance-used-up",
      "Too many attempts. Try again in {minutes} min.",
      ["minutes": minutes]
    )
  }

  static func lengthOutOfRange(limit: Int) -> Self {
    Self("length-out-of-range", "Use from 1 to {limit} characters.", ["limit": limit])
  }

  static func providerForAppsOnly(provider: some Parameter) -> Self {
    Self(
      "provider-for-apps-only",
      "{provider} is set up for native apps only.",
      ["provider": provider]
    )
  }

  static func tooManyTokens(limit: Int) -> Self {
    Self(
      "too-many-tokens",
      "An account can have {limit} tokens. Revoke one first.",
      ["limit": limit]
    )
  }
}
