import API
import Service

/// The device that a session is opened for.
struct SessionDevice: Sendable {
  let name: String
  let usesCookie: Bool

  init<Path, Input>(_ call: Call<Path, Input>, name: String?, useCookie: Bool?) throws {
    if let name {
      self.name = try FieldRules.line(name, field: "deviceName")
    } else {
      self.name = Self.name(ofUserAgent: call.header("user-agent") ?? "")
    }
    usesCookie = useCookie ?? false
    // Another site's form could otherwise sign this browser in to an account of that site's
    // choosing.
    let contentType = call.header("content-type")?.lowercased() ?? ""
    if usesCookie, !contentType.hasPrefix("application/json") {
      throw Problem(
        415,
        "json-required",
        .malformedRequest,
        detail: "useCookie needs Content-Type: application/json.",
        field: "useCookie"
      )
    }
  }

  /// Browsers claim to be each other, so the more particular marks come first.
  static func name(ofUserAgent agent: String) -> String {
    let browsers: KeyValuePairs = [
      "Edg": "Edge", "OPR/": "Opera", "Firefox/": "Firefox", "FxiOS/": "Firefox",
      "Chrome/": "Chrome", "CriOS/": "Chrome", "Safari/": "Safari",
    ]
    let systems: KeyValuePairs = [
      "iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows",
      "Macintosh": "macOS", "CrOS": "ChromeOS", "Linux": "Linux",
    ]
    let browser = browsers.first { agent.contains($0.key) }?.value
    let system = systems.first { agent.contains($0.key) }?.value
    let names = [browser, system].compactMap(\.self)
    guard !names.isEmpty else { return FieldRules.salvagedLine(agent) ?? "?" }
    return names.joined(separator: ", ")
  }
}
