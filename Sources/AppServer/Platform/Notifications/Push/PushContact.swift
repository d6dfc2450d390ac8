import Foundation
import Service

/// Where a push service's operator can reach ours. Apple refuses every push whose contact is not on
/// the internet.
struct PushContact: Sendable {
  static let advice = "Set MAGPIE_PUSH_CONTACT to a mailto: address at a real domain."
  private static let reservedEndings = [
    "localhost", "local", "internal", "lan", "home", "home.arpa", "invalid", "test", "example",
    "example.com",
    "example.net", "example.org",
  ]

  let address: String

  /// The operator's choice, or else the first of `others` that is public.
  init(chosen: String?, others: [String]) {
    address = chosen ?? others.first(where: Self.isPublic) ?? others.first ?? ""
  }

  var healthCheck: HealthCheck {
    HealthCheck("push") {
      Self.isPublic(address)
        ? .good("Push services can reach you at \(address).")
        : .warning(
          "Apple's devices get no push, because \(address) is not a public address.",
          mend: Self.advice
        )
    }
  }

  private static func isPublic(_ address: String) -> Bool {
    let mailDomain =
      address.hasPrefix("mailto:") ? address.split(separator: "@").last.map(String.init) : nil
    let webHost = address.hasPrefix("https://") ? URL(string: address)?.host() : nil
    guard let host = (mailDomain ?? webHost)?.lowercased(), host.contains("."),
      host.last?.isLetter == true
    else { return false }
    return !reservedEndings.contains { ".\(host)".hasSuffix(".\($0)") }
  }
}
