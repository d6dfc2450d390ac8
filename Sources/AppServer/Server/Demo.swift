import API
import Accounts
import Database
import PlatformAssembly
import Runtime
import Service

extension Application {
  /// `admin demo`. It takes only an empty database, so that made-up data never mixes with real.
  func demoCommand() -> Command {
    let context = context
    let registrar = platform.accounts.registrar
    let demoData = registry.demoData
    return Command(
      "demo",
      summary: "fill an empty database with made-up data; `make demo` gives it a folder of its own"
    ) { _ in
      let email = "demo@example.com"
      let password = "magpie-demo"
      let greeting = "Sign in to the demo as \(email) with the password \(password)"
      let known: [String] = try await context.db.rows(
        "SELECT email FROM account ORDER BY created_at LIMIT 1"
      )
      guard known != [email] else { return Console.output(greeting) }
      guard known.isEmpty, try await context.db.one("SELECT NOT EXISTS (SELECT FROM product)")
      else {
        throw UsageError(
          "This database is in use. Set MAGPIE_DATA_DIR to another folder, or run `make demo`."
        )
      }
      var users: [User.ID] = []
      for (address, name) in [
        (email, "User"), ("friend@example.com", "Friend"), ("neighbour@example.com", "Neighbour"),
      ] {
        users.append(
          try await registrar.create(
            email: address,
            password: password,
            firstName: "Demo",
            lastName: name,
            isAdmin: users.isEmpty
          ).id
        )
      }
      try await context.db.execute("UPDATE account SET start_page = \(StartPage.today)")
      for fill in demoData.all { try await fill(users) }
      Console.output(greeting)
    }
  }
}
