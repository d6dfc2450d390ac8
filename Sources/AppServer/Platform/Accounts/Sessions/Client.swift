import API
import Service

/// The device that a session is opened for.
struct Client: Sendable {
  let name: String
  let usesCookie: Bool

  init<Path, Input>(_ call: Call<Path, Input>, name: String?, useCookie: Bool?) throws {
    self.name =
      try name.map { try FieldRules.line($0, field: "deviceName") }
      ?? Self.name(ofUserAgent: call.header("user-agent") ?? "")
    usesCookie = useCookie ?? false
    // Another site's form could otherwise sign this browser in to an account of that site's choosing.
    guard !usesCookie || call.header("content-type")?.lowercased().hasPrefix("application/json") == true else {
      throw Problem(415, "json-required", "useCookie needs Content-Type: application/json.", field: "useCookie")
    }
  }

  /// Browsers claim to be each other, so the more particular marks come first.
  static func name(ofUserAgent agent: String) -> String {
    let browsers = [
      ("Edg", "Edge"), ("OPR/", "Opera"), ("Firefox/", "Firefox"), ("FxiOS/", "Firefox"), ("Chrome/", "Chrome"),
      ("CriOS/", "Chrome"), ("Safari/", "Safari"),
    ]
    let systems = [
      ("iPhone", "iPhone"), ("iPad", "iPad"), ("Android", "Android"), ("Windows", "Windows"), ("Macintosh", "macOS"),
      ("CrOS", "ChromeOS"), ("Linux", "Linux"),
    ]
    let found = [browsers, systems].compactMap { marks in marks.first { agent.contains($0.0) }?.1 }
    return found.isEmpty ? FieldRules.salvagedLine(agent) ?? "?" : found.joined(separator: ", ")
  }
}
