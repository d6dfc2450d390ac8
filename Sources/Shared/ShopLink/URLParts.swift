/// An http or https address, cut into the parts that Magpie looks at.
public struct URLParts: Sendable, Hashable {
  public var scheme: String
  /// In lower case; an IPv6 address keeps its brackets.
  public var host: String
  /// Nil for the scheme's usual port.
  public var port: Int?
  public var path: String
  /// The `name=value` pairs as they were written.
  public var query: [String]
  public var fragment: String?
  public private(set) var hasCredentials: Bool

  private static let usualPorts = ["http": 80, "https": 443]

  public init?(_ text: String) {
    let (beforeFragment, fragment) = text[...].cut(at: "#")
    let (beforeQuery, query) = beforeFragment.cut(at: "?")
    let (scheme, afterScheme) = beforeQuery.cut(at: ":")
    self.scheme = scheme.lowercased()
    guard let usualPort = Self.usualPorts[self.scheme] else { return nil }
    guard let afterScheme, afterScheme.hasPrefix("//") else { return nil }
    guard !text.utf8.contains(where: Self.isControl) else { return nil }

    let (authority, path) = afterScheme.dropFirst(2).cut(at: "/")
    let (credentials, afterCredentials) = authority.cut(at: "@")
    hasCredentials = afterCredentials != nil
    guard let server = Self.server(in: afterCredentials ?? credentials) else { return nil }
    host = server.host
    port = server.port == usualPort ? nil : server.port
    self.path = "/" + (path ?? "")
    self.query = query?.pieces(between: "&") ?? []
    self.fragment = fragment.map(String.init)
  }

  public var origin: String {
    guard let port else { return "\(scheme)://\(host)" }
    return "\(scheme)://\(host):\(port)"
  }

  public var segments: [String] { path[...].pieces(between: "/") }

  public var text: String {
    var text = origin + path
    if !query.isEmpty { text += "?" + query.joined(separator: "&") }
    if let fragment { text += "#" + fragment }
    return text
  }

  /// The query with names and values decoded.
  public var parameters: [(name: String, value: String)] {
    query.map { pair in
      let (name, value) = pair[...].cut(at: "=")
      return (String(name).percentDecoded, String(value ?? "").percentDecoded)
    }
  }

  /// The address that a link on this page leads to. Nil for other schemes, such as `data:`.
  public func resolving(_ reference: String) -> URLParts? {
    if reference.hasPrefix("//") { return URLParts("\(scheme):\(reference)") }
    if reference.hasPrefix("/") { return URLParts(origin + reference) }
    if reference.isEmpty || reference.hasPrefix("?") || reference.hasPrefix("#") {
      return URLParts(origin + path + reference)
    }
    if reference.prefix(while: { $0 != "/" && $0 != "?" }).contains(":") {
      return URLParts(reference)
    }
    var folders = path.hasSuffix("/") ? segments : segments.dropLast()
    var rest = reference[...]
    while case (let step, let after?) = rest.cut(at: "/"), step == "." || step == ".." {
      if step == ".." { _ = folders.popLast() }
      rest = after
    }
    return URLParts(([origin] + folders + [String(rest)]).joined(separator: "/"))
  }

  private static func server(in hostAndPort: Substring) -> (host: String, port: Int?)? {
    let isIPv6 = hostAndPort.hasPrefix("[")
    let written = isIPv6 ? hostAndPort.cut(at: "]").before + "]" : hostAndPort.cut(at: ":").before
    let host = (written.hasSuffix(".") ? written.dropLast() : written).lowercased()
    guard isHost(host) else { return nil }
    let portText = hostAndPort.dropFirst(written.count).dropFirst()
    if portText.isEmpty { return (host, nil) }
    guard let port = Int(portText), (1...65535).contains(port) else { return nil }
    return (host, port)
  }

  private static func isHost(_ host: String) -> Bool {
    if host.hasPrefix("[") {
      let address = host.dropFirst().dropLast()
      return address.allSatisfy { character in character.isHexDigit || ":.".contains(character) }
    }
    let labels = host.split(separator: ".", omittingEmptySubsequences: false)
    return host.utf8.count <= 253 && labels.allSatisfy(isLabel)
  }

  private static func isLabel(_ label: Substring) -> Bool {
    if label.isEmpty { return false }
    return label.allSatisfy { character in
      character.isLetter || character.isNumber || character == "-" || character == "_"
    }
  }

  private static func isControl(_ byte: UInt8) -> Bool {
    byte < UInt8(ascii: " ") || byte == UInt8(ascii: "\u{7F}")
  }
}

extension Substring {
  func pieces(between separator: Unicode.Scalar) -> [String] {
    utf8.split(separator: UInt8(ascii: separator)).map { String(Substring($0)) }
  }

  func cut(at separator: Unicode.Scalar) -> (before: Substring, after: Substring?) {
    guard let index = utf8.firstIndex(of: UInt8(ascii: separator)) else { return (self, nil) }
    return (Substring(utf8[..<index]), Substring(utf8[utf8.index(after: index)...]))
  }
}
