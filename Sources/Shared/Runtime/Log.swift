import FoundationEssentials
import Glibc
import Settings

/// Writes one JSON object a line to standard error.
public struct Log: Sendable {
  public enum Level: Int, Sendable, CaseIterable {
    case debug, info, warning, error
  }

  public typealias Fields = KeyValuePairs<String, any CustomStringConvertible>

  /// The id that the gateway gave to the request being served, so that its lines can be found in
  /// every tier.
  @TaskLocal public static var requestID: String?

  public static let level = Setting<Level>(
    "MAGPIE_LOG_LEVEL",
    "the least serious lines to log; `debug` adds one for each request",
    default: .info,
    shownAs: "info",
    expects: "debug, info, warning or error"
  ) { text in Level.allCases.first { "\($0)" == text.lowercased() } }

  private let process: String
  private let threshold: Level

  public init(process: String, threshold: Level = .info) {
    self.process = process
    self.threshold = threshold
  }

  public func debug(_ message: String, _ fields: @autoclosure () -> Fields = [:]) {
    write(.debug, message, fields)
  }
  public func info(_ message: String, _ fields: @autoclosure () -> Fields = [:]) {
    write(.info, message, fields)
  }
  public func warning(_ message: String, _ fields: @autoclosure () -> Fields = [:]) {
    write(.warning, message, fields)
  }
  public func error(_ message: String, _ fields: @autoclosure () -> Fields = [:]) {
    write(.error, message, fields)
  }

  private func write(_ level: Level, _ message: String, _ fields: () -> Fields) {
    guard level.rawValue >= threshold.rawValue else { return }
    var pairs = [
      ("time", Date().ISO8601Format()), ("level", "\(level)"), ("process", process),
      ("message", message),
    ]
    if let id = Self.requestID { pairs.append(("request", id)) }
    pairs += fields().map { ($0.key, $0.value.description) }
    var line: [UInt8] = []
    for (key, value) in pairs {
      line += line.isEmpty ? "{".utf8 : ",".utf8
      line.appendJSON(key)
      line += ":".utf8
      line.appendJSON(value)
    }
    Console.error(String(decoding: line, as: UTF8.self) + "}")
  }
}
