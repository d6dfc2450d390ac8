import API
import Crypto
import Database
import Localization
import Mail
import Runtime
import Service

/// `magpie-server admin …`. A password never travels as an argument, where `ps` and the shell's
/// history would show it.
struct AccountCommands: Sendable {
  private static let fromInput = "--password-stdin"

  let context: Context
  let registrar: Registrar
  let recovery: PasswordRecovery
  let invitations: Invitations
  let setUp: FirstAdministrator

  func register(in commands: ModuleList<Command>) {
    commands.add(
      Command(
        "create-admin",
        usage: "EMAIL [\(Self.fromInput)]",
        summary: "make an account the administrator, creating it if need be"
      ) {
        try await createAdministrator($0)
      }
    )
    commands.add(
      Command(
        "reset-password",
        usage: "EMAIL [\(Self.fromInput)]",
        summary: "set a new password, print it, and sign the user out"
      ) {
        try await resetPassword($0)
      }
    )
    commands.add(
      Command(
        "invite",
        usage: "[EMAIL]",
        summary: "print an invitation link, and mail it if there is an address"
      ) {
        arguments in
        guard arguments.count <= 1 else { throw UsageError("Give one address at most.") }
        let invitation = try await invitations.create(
          for: arguments.first.map(FieldRules.email),
          in: .english
        )
        Console.output(invitation.url ?? "")
      }
    )
    commands.add(
      Command(
        "setup-link",
        summary: "print the link that makes the first administrator, if there is none yet"
      ) { _ in
        if let link = try await setUp.link() { Console.output(link) }
      }
    )
  }

  private func createAdministrator(_ arguments: [String]) async throws {
    let (address, given) = try Self.parse(arguments)
    guard
      try await !context.db.affectsRow(
        "UPDATE account SET is_admin = true, disabled_at = NULL WHERE email = \(address)"
      )
    else {
      if let given { try await reset(address, to: given) }
      return Console.output(
        "\(address) is now an administrator." + (given == nil ? " The password is unchanged." : "")
      )
    }
    let password = given ?? Self.madeUpPassword()
    _ = try await registrar.create(
      email: "\(address)",
      password: password,
      firstName: "Admin",
      lastName: "Magpie",
      isAdmin: true
    )
    Console.output(
      "Created the administrator \(address)." + (given == nil ? " Password: \(password)" : "")
    )
  }

  private func resetPassword(_ arguments: [String]) async throws {
    let (address, given) = try Self.parse(arguments)
    let password = given ?? Self.madeUpPassword()
    try await reset(address, to: password)
    Console.output(
      "Signed \(address) out everywhere." + (given == nil ? " New password: \(password)" : "")
    )
  }

  private func reset(_ address: EmailAddress, to password: String) async throws {
    let user = try await context.db.user(email: address).orNotFound(.noSuchAccount)
    let hash = try await recovery.passwords.hash(password, field: "password")
    try await context.db.transaction { tx in try await recovery.reset(user, to: hash, in: tx) }
  }

  private static func parse(
    _ arguments: [String]
  ) throws -> (address: EmailAddress, password: String?) {
    let rest = arguments.filter { $0 != fromInput }
    guard rest.count == 1, let address = EmailAddress(rest[0]) else {
      throw UsageError("Give one e-mail address.")
    }
    return (address, arguments.contains(fromInput) ? readLine() ?? "" : nil)
  }

  private static func madeUpPassword() -> String { SecureRandom.bytes(12).base64URL }
}
