import API
import Database
import Foundation
import Imports
import Runtime
import Service

struct ResultCommands: Sendable {
  let recorder: FixtureRecorder

  var backtest: Command {
    Command(
      "football-backtest",
      usage: "--from DATE FILE...",
      summary: "score the football model on football-data.co.uk files",
      needsDatabase: false
    ) { arguments in
      let (first, paths) = try Self.firstDayAndPaths(in: arguments)
      let fixtures = try Self.read(paths).flatMap(\.self)
      guard let result = Backtest(fixtures, from: first, names: recorder.names) else {
        throw Problem.inResults("The files have no result from \(first) on.")
      }
      Console.output(#"{"matches": \#(result.matches), "rps": \#(result.rps)}"#)
    }
  }

  var importing: Command {
    Command(
      "football-import",
      usage: "FILE...",
      summary: "store past results from football-data.co.uk files"
    ) {
      paths in
      for (path, fixtures) in zip(paths, try Self.read(paths)) {
        let added = try await recorder.context.db.transaction { tx in
          try await recorder.record(fixtures, asOf: recorder.context.clock.now, in: tx)
        }
        Console.output("\(path): \(fixtures.count) results, \(added) of them new.")
      }
    }
  }

  private static func firstDayAndPaths(in arguments: [String]) throws -> (Day, [String]) {
    var words = arguments.flatMap { argument -> [String] in
      guard argument.hasPrefix("--from=") else { return [argument] }
      return ["--from", String(argument.trimmingPrefix("--from="))]
    }
    guard let option = words.firstIndex(of: "--from"), option + 1 < words.count,
      let first = Day(words[option + 1])
    else {
      throw UsageError("--from needs a date such as 2019-08-01.")
    }
    words.removeSubrange(option...option + 1)
    return (first, words)
  }

  /// All files are read before any is used.
  private static func read(_ paths: [String]) throws -> [[Fixture]] {
    guard !paths.isEmpty else { throw UsageError("Name at least one file.") }
    return try paths.map { path in
      guard let handle = FileHandle(forReadingAtPath: path),
        let bytes = try? handle.read(upToCount: ImportFile.unpackedLimit + 1)
      else {
        throw Problem.inResults("\(path) is missing, empty or cannot be read.")
      }
      guard bytes.count <= ImportFile.unpackedLimit else {
        throw Problem.inResults("\(path) is over \(ImportFile.unpackedLimit >> 20) MiB.")
      }
      do {
        let file = try ResultsFile(Array(bytes))
        if let order = file.assumedOrder {
          Console.error(
            "\(path): The dates could be day or month first, and were read \(order.rawValue)."
          )
        }
        return file.fixtures
      } catch let problem as Problem {
        throw Problem.inResults("\(path): \(problem.detail)")
      }
    }
  }
}
