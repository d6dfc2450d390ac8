import API
import Database
import Localization
import Service

struct PasswordSignIn: Sendable {
  let context: Context
  let registrar: Registrar
  let passwords: Passwords
  let sessions: Sessions
  let setUp: FirstAdministrator

  func addRoutes(to routes: Router) {
    routes.on(AuthRoutes.register) { call in try await signUp(call) }
    routes.on(AuthRoutes.login) { call in try await logIn(call) }
  }

  private func signUp(_ call: Call<Empty, Registration>) async throws -> Session {
    let form = call.input
    let client = try SessionDevice(call, name: form.deviceName, useCookie: form.useCookie)
    var account = try NewAccount(
      email: FieldRules.email(form.email),
      firstName: FieldRules.line(form.firstName, field: "firstName"),
      lastName: FieldRules.line(form.lastName, field: "lastName"),
      language: form.language?.checked() ?? call.acceptedLanguage,
      region: form.region,
      timeZone: form.timeZone.map(FieldRules.timeZone),
      homeCurrency: form.homeCurrency,
      isAdmin: form.setupToken != nil
    )
    guard form.acceptTerms else { throw Problem.termsNotAccepted }
    try await registrar.policy.admitSignUpAttempt(call)
    account.passwordHash = try await passwords.hash(form.password, field: "password")
    return try await context.db.transaction { tx in
      if let token = form.setupToken {
        try await setUp.redeem(token, field: "setupToken", in: tx)
      } else {
        try await registrar.admit(invitationHash: form.invitation?.tokenHash, in: tx)
      }
      return try await sessions.open(
        for: registrar.insert(account, in: tx),
        on: client,
        call: call,
        in: tx
      )
    }
  }

  private func logIn(_ call: Call<Empty, Login>) async throws -> Session {
    let refused = Problem(
      401,
      "wrong-credentials",
      .wrongCredentials,
      detail: "The address or the password is wrong."
    )
    let client = try SessionDevice(
      call,
      name: call.input.deviceName,
      useCookie: call.input.useCookie
    )
    guard
      let holder = try await passwords.holder(
        of: call.input.password,
        email: call.input.email,
        network: call.clientNetwork
      )
    else { throw refused }
    return try await context.db.transaction { tx in
      // A reset while the password was being checked must not leave this session behind.
      let user: User? = try await tx.first(
        """
        SELECT \(User.columns) FROM account
        WHERE id = \(holder.id) AND password_hash = \(holder.passwordHash) FOR SHARE
        """
      )
      guard let user else { throw refused }
      return try await sessions.open(for: user, on: client, call: call, in: tx)
    }
  }
}
