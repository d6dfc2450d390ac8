public enum AccountRoutes {
  public static let me = Route<Empty, Empty, User>(
    "getMe",
    .get,
    "/me",
    access: .user,
    summary: "The signed-in user"
  )
  public static let update = Route<Empty, ProfileUpdate, User>(
    "updateMe",
    .patch,
    "/me",
    access: .user,
    summary: "Change the profile"
  )
  public static let setAvatar = Route<Empty, Upload<Empty>, User>(
    "setAvatar",
    .put,
    "/me/avatar",
    access: .user,
    bodyLimit: 10 << 20,
    summary: "Upload a JPEG, PNG, WebP or GIF as the avatar"
  )
  public static let removeAvatar = Route<Empty, Empty, Empty>(
    "removeAvatar",
    .delete,
    "/me/avatar",
    access: .user,
    summary: "Remove the avatar"
  )
  public static let changePassword = Route<Empty, PasswordChange, Empty>(
    "changePassword",
    .put,
    "/me/password",
    access: .user,
    summary: "Change the password and sign out other devices"
  )
  public static let changeEmail = Route<Empty, EmailChange, User>(
    "changeEmail",
    .put,
    "/me/email",
    access: .user,
    summary:
      "Change the address: once the new one is confirmed, or at once where Magpie sends no mail"
  )
  public static let resendVerification = Route<Empty, Empty, Empty>(
    "resendVerification",
    .post,
    "/me/verification",
    access: .user,
    summary: "Mail the verification link again"
  )
  public static let sessions = Route<Empty, PageQuery, Page<SignedInDevice>>(
    "listSessions",
    .get,
    "/me/sessions",
    access: .user,
    summary: "The devices that are signed in"
  )
  public static let endSession = Route<SignedInDevice.ID, Empty, Empty>(
    "endSession",
    .delete,
    "/me/sessions/{id}",
    access: .user,
    summary: "Sign a device out"
  )
  public static let tokens = Route<Empty, PageQuery, Page<PersonalToken>>(
    "listTokens",
    .get,
    "/me/tokens",
    access: .user,
    summary: "Personal API tokens"
  )
  public static let createToken = Route<Empty, PersonalTokenRequest, PersonalToken>(
    "createToken",
    .post,
    "/me/tokens",
    access: .user,
    status: 201,
    summary: "Make a token for a script"
  )
  public static let revokeToken = Route<PersonalToken.ID, Empty, Empty>(
    "revokeToken",
    .delete,
    "/me/tokens/{id}",
    access: .user,
    summary: "Revoke a token"
  )
  public static let revokeOwnToken = Route<Empty, Empty, Empty>(
    "revokeOwnToken",
    .delete,
    "/me/token",
    access: .user,
    summary: "Revoke the personal token that makes this call"
  )
  public static let export = Route<Empty, Empty, Download>(
    "exportAccount",
    .get,
    "/me/export",
    access: .user,
    deadline: 900,
    summary: "All the user's data as one JSON file"
  )
  public static let `import` = Route<Empty, Upload<Empty>, AccountImport>(
    "importAccount",
    .post,
    "/me/import",
    access: .user,
    bodyLimit: 1 << 30,
    deadline: 60 * 60,
    summary: "Add an exported file's data to this account"
  )
  public static let startImport = Route<Empty, Upload<Empty>, Import>(
    "startAccountImport",
    .post,
    "/me/imports",
    access: .user,
    status: 201,
    bodyLimit: 1 << 30,
    deadline: 900,
    summary: "The same as a job, which says what became of each part and goes on past a failure"
  )
  public static let delete = Route<Empty, AccountDeletion, Empty>(
    "deleteAccount",
    .post,
    "/me/deletion",
    access: .user,
    summary: "Delete the account for good"
  )

  static let group = RouteGroup(
    "Account",
    [
      me, update, setAvatar, removeAvatar, changePassword, changeEmail, resendVerification,
      sessions, endSession,
      tokens, createToken, revokeToken, revokeOwnToken, export, `import`, startImport, delete,
    ]
  )
}
