import Database
import Foundation
import Runtime
import Service
import Settings

/// `magpie-server doctor`. It changes nothing.
struct Doctor: Sendable {
  private struct Unwell: Error, CustomStringConvertible {
    let description = "Magpie needs mending; see above."
  }

  /// Read by the launcher and the tests, and so in no program's `--help`.
  private static let otherPrefixes = [
    "MAGPIE_SETTINGS", "MAGPIE_PROGRAMS", "MAGPIE_DEMO_DIR", "MAGPIE_TEST_",
  ]

  let context: Context
  let registry: Registry

  var command: Command {
    Command(
      "doctor",
      summary: "check settings, database, scraper, mail and the last update",
      needsDatabase: false
    ) { _ in
      var isWell = await report(HealthCheck("settings", run: settings))
      isWell = await report(HealthCheck("disk", run: disk)) && isWell
      let hasDatabase = await report(HealthCheck("database", run: database))
      let checks =
        registry.healthChecks.all + [
          HealthCheck("jobs", needsDatabase: true, run: jobs), HealthCheck("gateway", run: gateway),
        ]
      for check in checks where hasDatabase || !check.needsDatabase {
        isWell = await report(check) && isWell
      }
      guard isWell, hasDatabase else { throw Unwell() }
    }
  }

  /// False when it is broken.
  private func report(_ check: HealthCheck) async -> Bool {
    let diagnosis: HealthCheck.Diagnosis
    do { diagnosis = try await check.run() } catch {
      diagnosis = .broken(
        "\(error)",
        mend: "Check that Magpie is installed whole, and its database migrated."
      )
    }
    switch diagnosis {
    case .good(let text): Console.output("ok       \(check.name): \(text)")
    case .warning(let text, let mend):
      Console.output("warning  \(check.name): \(text)\n         \(mend)")
    case .broken(let text, let mend):
      Console.output("BROKEN   \(check.name): \(text)\n         \(mend)")
      return false
    }
    return true
  }

  private func sibling(_ name: String, _ argument: String) async throws -> Subprocess.Finished {
    try await Subprocess.run(
      Release.sibling(named: name),
      [argument],
      environment: context.environment.variables,
      errors: .withOutput,
      deadline: .seconds(10)
    )
  }

  /// A secret can also be given as a file, under its name with `_FILE`.
  private func knownSettings() async throws -> Set<String> {
    var known = Set(Application.settings.map(\.name))
    known.formUnion(Application.settings.filter(\.isSecret).map { $0.name + "_FILE" })
    for program in ["magpie-gateway", "magpie-scraper"] {
      for match in try await sibling(program, "--help").text.matches(of: /(MAGPIE_\w+)(\[_FILE\])?/)
      {
        let (_, name, fileEnding) = match.output
        known.insert(String(name))
        if fileEnding != nil { known.insert(name + "_FILE") }
      }
    }
    return known
  }

  private func settings() async throws -> HealthCheck.Diagnosis {
    let known = try await knownSettings()
    let unknown = context.environment.variables.keys.filter { name in
      let isForOtherTool = Self.otherPrefixes.contains(where: name.hasPrefix)
      return name.hasPrefix("MAGPIE_") && !known.contains(name) && !isForOtherTool
    }
    guard unknown.isEmpty else {
      return .broken(
        "Magpie knows no \(unknown.sorted().joined(separator: ", ")).",
        mend: "Correct the spelling; `magpie-server --help` lists the settings."
      )
    }
    let address = context.settings.publicURL
    if address.contains("//0.0.0.0") || address.contains("//[::]") {
      return .broken(
        "Links in mails and alerts would lead to \(address).",
        mend: "Set MAGPIE_PUBLIC_URL to the address people use."
      )
    }
    guard !context.settings.isExposed || address.hasPrefix("https://") else {
      return .warning(
        "\(address) is not encrypted, so phones get no push, camera or offline mode.",
        mend: "Set MAGPIE_TLS_CERTIFICATE and MAGPIE_TLS_KEY, or use a reverse proxy."
      )
    }
    return .good("Magpie's address is \(address).")
  }

  private func disk() async throws -> HealthCheck.Diagnosis {
    let folder = context.settings.dataFolder
    var facts = statvfs()
    guard statvfs(folder, &facts) == 0 else { return .good("Nothing is kept in \(folder).") }
    let mebibytes = (facts.f_bavail * facts.f_frsize) >> 20
    let text = "\(folder) has \(mebibytes) MiB free."
    return switch mebibytes {
    case ..<32: .broken(text, mend: "Make room: PostgreSQL stops on a full disk.")
    case ..<512: .warning(text, mend: "Make room soon.")
    default: .good(text)
    }
  }

  private func database() async throws -> HealthCheck.Diagnosis {
    do {
      let missing = try await context.db.missing(from: Application.migrations)
      guard missing.isEmpty else {
        return .broken(
          "\(missing.count) migrations have not run.",
          mend: "Start the server, or run `magpie migrate`."
        )
      }
      // Reading works on a full disk, so only a write tells.
      try await context.db.execute(
        "CREATE TEMPORARY TABLE probe ON COMMIT DROP AS SELECT generate_series(1, 10000)"
      )
      return .good(
        try await context.db.one(
          """
          SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1) || ' holds '
            || pg_size_pretty(pg_database_size(current_database())) || '.'
          """
        )
      )
    } catch let error as DatabaseError where error.isDiskFull {
      return .broken(
        "Its disk is full. \(error)",
        mend: "Make room on the disk that holds PostgreSQL's data."
      )
    } catch let error as DatabaseError {
      return .broken(
        "\(error)",
        mend: "Start it (`magpie up`, or the unit magpie-database), or correct MAGPIE_DATABASE_URL."
      )
    } catch let error as SchemaTooNew {
      return .broken("This release is older than its database.", mend: error.description)
    }
  }

  private func jobs() async throws -> HealthCheck.Diagnosis {
    let kinds: [String] = try await context.db.rows(
      "SELECT DISTINCT kind FROM job WHERE last_error IS NOT NULL"
    )
    guard !kinds.isEmpty else { return .good("None is failing.") }
    return .warning(
      "These are failing: \(kinds.joined(separator: ", ")).",
      mend: "The app's administration page shows why."
    )
  }

  private func gateway() async throws -> HealthCheck.Diagnosis {
    let probe = try await sibling("magpie-gateway", "--probe")
    let said = probe.text.trimmingCharacters(in: .newlines)
    return switch probe.exit {
    case .code(0): .good("It answers at \(said).")
    case .code(2): .broken(said, mend: "Correct that setting.")
    default:
      .warning(
        "The gateway or the server is not running here.",
        mend: "Run `magpie up`, or `systemctl start magpie-server magpie-gateway`."
      )
    }
  }
}
