import API
import Database
import Foundation
import Runtime
import Service
import Settings

/// `magpie-server`'s commands.
public struct CommandLineInterface: Sendable {
  private let application: Application

  /// Returns the exit status.
  public static func run(_ arguments: [String], environment: Environment) async -> Int32 {
    do {
      if arguments == ["--version"] {
        Console.output("magpie-server \(Release.version)")
        return 0
      }
      var environment = environment
      let wantsHelp = arguments.contains { ["--help", "-h"].contains($0) } || arguments == ["help"]
      // Describing the program must neither fail on a setting nor leave a key behind.
      if wantsHelp || arguments.isEmpty || arguments == ["openapi"] {
        environment = Environment([SecretKey.setting.name: Data(count: 32).base64EncodedString()])
      }
      if arguments != ["serve"] { ServiceSettings.spareConnections(in: &environment) }
      let interface = CommandLineInterface(application: try Application(environment: environment))
      if wantsHelp {
        Console.output(
          interface.usage + "\n\nSettings:\n" + SettingHelp.text(for: Application.settings)
        )
      } else {
        try await Signals.cancellingOnTermination { try await interface.dispatch(arguments) }
      }
      return 0
    } catch is CancellationError {
      return 0
    } catch let error as DatabaseError where error.isDiskFull {
      Console.error("magpie-server: The database's disk is full. \(error)")
      return 1
    } catch let error as DatabaseError where error.isUnavailable {
      Console.error("magpie-server: Cannot reach the database; check MAGPIE_DATABASE_URL. \(error)")
      return 1
    } catch {
      Console.error("magpie-server: \((error as? Problem)?.detail ?? "\(error)")")
      return error is UsageError || error is SettingError ? 2 : 1
    }
  }

  private var commands: [(words: [String], command: Command)] {
    let builtIn = [
      Command(
        "serve",
        summary: "migrate, then answer the gateway and run jobs",
        needsDatabase: false
      ) { _ in
        try await application.serve()
      },
      Command("migrate", summary: "bring the database up to date", needsDatabase: false) { _ in
        let applied = try await application.context.db.migrate(Application.migrations)
        Console.output(
          applied.isEmpty
            ? "The database is up to date." : "Applied: \(applied.joined(separator: ", "))"
        )
      },
      Command("openapi", summary: "print the OpenAPI document", needsDatabase: false) { _ in
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        Console.output(String(decoding: try encoder.encode(OpenAPI.document()), as: UTF8.self))
      },
    ]
    let plain = (builtIn + application.registry.commands.all).map { command in
      (words: [command.name], command: command)
    }
    let admin = application.registry.adminCommands.all.map { command in
      (words: ["admin", command.name], command: command)
    }
    return plain + admin
  }

  private var usage: String {
    "Usage: magpie-server COMMAND\n\nCommands:\n"
      + commands.map { "  \(Self.synopsis($0))\n      \($0.command.summary)" }.joined(
        separator: "\n"
      )
  }

  private static func synopsis(_ entry: (words: [String], command: Command)) -> String {
    (entry.words + [entry.command.usage]).filter { !$0.isEmpty }.joined(separator: " ")
  }

  private func dispatch(_ arguments: [String]) async throws {
    guard let entry = commands.first(where: { arguments.starts(with: $0.words) }) else {
      let complaint =
        arguments.isEmpty
        ? "Name a command."
        : "There is no command \"\(arguments.prefix(2).joined(separator: " "))\"."
      throw UsageError("\(complaint)\n\n\(usage)")
    }
    let rest = Array(arguments.dropFirst(entry.words.count))
    do {
      guard rest.isEmpty || !entry.command.usage.isEmpty else {
        throw UsageError("This command takes no arguments.")
      }
      guard entry.command.needsDatabase else { return try await entry.command.run(rest) }
      EventLoop.shared.tolerateLongTasks()
      await entry.command.prepare(rest)
      try await application.migrateOnceReachable()
      try await ClockWatch(context: application.context, registry: application.registry).look()
      try await application.context.processSession.maintained { try await entry.command.run(rest) }
    } catch let error as UsageError {
      throw UsageError("\(error)\nUsage: magpie-server \(Self.synopsis(entry))")
    }
  }
}
