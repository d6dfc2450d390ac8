import Settings

// These are read by both the gateway and the server.

extension Setting where Value == SocketAddress {
  public static let listen = Setting(
    "MAGPIE_LISTEN",
    "the gateway's address",
    default: .tcp(host: "127.0.0.1", port: 8080),
    shownAs: "127.0.0.1:8080",
    expects: "HOST:PORT"
  ) { text in SocketAddress(text).flatMap { $0.host == nil ? nil : $0 } }
}

extension Setting where Value == String? {
  public static let tlsCertificate = text(
    "MAGPIE_TLS_CERTIFICATE",
    "the path of a PEM certificate chain, with which the gateway speaks HTTPS"
  )

  public static let publicURL = Setting(
    "MAGPIE_PUBLIC_URL",
    "the address in mails, deep links and sign-in redirects",
    default: nil,
    shownAs: "from MAGPIE_LISTEN",
    expects: "an http:// or https:// address"
  ) { text in
    guard text.hasPrefix("http://") || text.hasPrefix("https://") else { return .none }
    return text.hasSuffix("/") ? String(text.dropLast()) : text
  }
}

extension Setting where Value == Bool {
  public static let rateLimit = toggle(
    "MAGPIE_RATE_LIMIT",
    "`off` lifts the request limits and quotas, for load tests",
    default: true
  )
}
