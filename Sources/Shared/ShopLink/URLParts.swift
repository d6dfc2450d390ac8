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

  public init?(_ text: String) {
    let (beforeFragment, fragment) = text[...].cut(at: "#")
    let (beforeQuery, query) = beforeFragment.cut(at: "?")
    let (scheme, afterScheme) = beforeQuery.cut(at: ":")
    self.scheme = scheme.lowercased()
    guard self.scheme == "http" || self.scheme == "https", let afterScheme, afterScheme.hasPrefix("//"),
      !text.utf8.contains(where: { $0 < 32 || $0 == 127 })
    else { return nil }
    let (authority, path) = afterScheme.dropFirst(2).cut(at: "/")
    let (credentials, afterCredentials) = authority.cut(at: "@")
    let hostAndPort = afterCredentials ?? credentials
    let host = hostAndPort.hasPrefix("[") ? hostAndPort.cut(at: "]").before + "]" : hostAndPort.cut(at: ":").before
    let portText = hostAndPort.dropFirst(host.count).dropFirst()
    port = portText.isEmpty ? nil : Int(portText) ?? 0
    self.host = (host.hasSuffix(".") ? host.dropLast() : host).lowercased()
    guard Self.isHost(self.host), (1...65535).contains(port ?? 1) else { return nil }
    if port == (self.scheme == "http" ? 80 : 443) { port = nil }
    hasCredentials = afterCredentials != nil
    self.path = "/" + (path ?? "")
    self.query = query?.utf8.split(separator: UInt8(ascii: "&")).map { String(Substring($0)) } ?? []
    self.fragment = fragment.map(String.init)
  }

  public var origin: String { "\(scheme)://\(host)\(port.map { ":\($0)" } ?? "")" }
  public var segments: [String] { path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) } }

  public var text: String {
    origin + path + (query.isEmpty ? "" : "?" + query.joined(separator: "&")) + (fragment.map { "#\($0)" } ?? "")
  }

  /// The query with names and values decoded.
  public var parameters: [(name: String, value: String)] {
    query.map {
      let (name, value) = $0[...].cut(at: "=")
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
    if reference.prefix(while: { $0 != "/" && $0 != "?" }).contains(":") { return URLParts(reference) }
    var folders = path.hasSuffix("/") ? segments : segments.dropLast()
    var rest = reference[...]
    while case (let step, let after?) = rest.cut(at: "/"), step == "." || step == ".." {
      if step == ".." { _ = folders.popLast() }
      rest = after
    }
    return URLParts(([origin] + folders + [String(rest)]).joined(separator: "/"))
  }

  private static func isHost(_ host: String) -> Bool {
    if host.hasPrefix("[") { return host.dropFirst().dropLast().allSatisfy { $0.isHexDigit || $0 == ":" || $0 == "." } }
    return host.utf8.count <= 253
      && host.split(separator: ".", omittingEmptySubsequences: false).allSatisfy { label in
        !label.isEmpty && label.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
      }
  }
}

extension Substring {
  func cut(at separator: Unicode.Scalar) -> (before: Substring, after: Substring?) {
    guard let index = utf8.firstIndex(of: UInt8(ascii: separator)) else { return (self, nil) }
    return (Substring(utf8[..<index]), Substring(utf8[utf8.index(after: index)...]))
  }
}
