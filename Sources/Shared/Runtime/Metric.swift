import FoundationEssentials
import Glibc

/// One family of measurements, in Prometheus's text format.
public struct Metric: Sendable {
  public enum Kind: Sendable {
    case counter, gauge, histogram
  }

  /// The wire operation that gives a server's metrics. It has no route, so the public address
  /// cannot reach it.
  public static let operation = "getMetrics"

  private let name: String
  public private(set) var text: String

  public init(_ name: String, _ kind: Kind = .gauge, help: String, value: Double? = nil) {
    self.name = "magpie_" + name
    text = "# HELP \(self.name) \(help)\n# TYPE \(self.name) \(kind)\n"
    if let value { add(value) }
  }

  public mutating func add(
    _ value: Double,
    suffix: String = "",
    _ labels: KeyValuePairs<String, String> = [:]
  ) {
    let pairs = labels.map { name, value in
      let escaped = value.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"").replacing(
        "\n",
        with: "\\n"
      )
      return "\(name)=\"\(escaped)\""
    }
    text += "\(name)\(suffix)\(pairs.isEmpty ? "" : "{\(pairs.joined(separator: ","))}") \(value)\n"
  }

  public static func residentMemory(of process: String) -> Metric {
    let fields = ((try? String(contentsOfFile: "/proc/self/statm", encoding: .utf8)) ?? "").split(
      separator: " "
    )
    let pages = fields.dropFirst().first.flatMap { Double($0) }
    return Metric(
      "\(process)_resident_bytes",
      help: "Memory that the \(process) holds.",
      value: pages.map { $0 * Double(getpagesize()) }
    )
  }
}
