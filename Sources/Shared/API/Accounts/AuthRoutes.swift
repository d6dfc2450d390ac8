public enum AuthRoutes {
  public static let capabilities = Route<Empty, Empty, Capabilities>(
    "getCapabilities",
    .get,
    "/capabilities",
    access: .anyone,
    summary: "How to sign in here, and which channels work"
  )
  public static let register = Route<Empty, Registration, Session>(
    "register",
    .post,
    "/auth/register",
    access: .anyone,
    status: 201,
    summary: "Create an account and sign in"
  )
  public static let login = Route<Empty, Login, Session>(
    "login",
    .post,
    "/auth/login",
    access: .anyone,
    summary: "Sign in with a password"
  )
  public static let refresh = Route<Empty, RefreshRequest, Session>(
    "refresh",
    .post,
    "/auth/refresh",
    access: .anyone,
    summary: "Trade a refresh token for new tokens"
  )
  public static let logout = Route<Empty, Empty, Empty>(
    "logout",
    .post,
    "/auth/logout",
    access: .user,
    summary: "End this session and detach its push devices"
  )
  public static let verifyEmail = Route<Empty, LinkToken, Empty>(
    "verifyEmail",
    .post,
    "/auth/verify",
    access: .anyone,
    summary: "Confirm an address with the token from its mail"
  )
  public static let requestPasswordReset = Route<Empty, PasswordResetRequest, Empty>(
    "requestPasswordReset",
    .post,
    "/auth/forgot-password",
    access: .anyone,
    summary: "Mail a reset link; the answer is the same whether or not the account exists"
  )
  public static let resetPassword = Route<Empty, PasswordReset, Empty>(
    "resetPassword",
    .post,
    "/auth/reset-password",
    access: .anyone,
    summary: "Set a new password and sign out everywhere"
  )
  public static let claimAdministrator = Route<Empty, LinkToken, User>(
    "claimAdministrator",
    .post,
    "/auth/setup",
    access: .user,
    summary: "Make an existing account the first administrator, with the token of the set-up link"
  )

  static let group = RouteGroup(
    "Authentication",
    [
      capabilities, register, login, refresh, logout, verifyEmail, requestPasswordReset,
      resetPassword,
      claimAdministrator,
    ]
  )
}

/// The token from a link that Magpie mailed or printed.
public struct LinkToken: Payload {
  public var token: String

  public init(token: String) {
    self.token = token
  }
}

public struct PasswordResetRequest: Payload {
  public var email: String

  public init(email: String) {
    self.email = email
  }
}

public struct PasswordReset: Payload {
  public var token: String
  public var password: String

  public init(token: String, password: String) {
    self.token = token
    self.password = password
  }
}
