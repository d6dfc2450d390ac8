/// Header fields in the order given. Names match in any letter case.
public struct HTTPHeaders: Sendable, ExpressibleByDictionaryLiteral {
  public var fields: [(name: String, value: String)]

  public init(_ fields: [(name: String, value: String)]) {
    self.fields = fields
  }

  public init(_ fields: [String: String]) {
    self.fields = fields.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
  }

  public init(dictionaryLiteral fields: (String, String)...) {
    self.fields = fields
  }

  public subscript(name: String) -> String? {
    get { fields.first { $0.name.lowercased() == name.lowercased() }?.value }
    set {
      fields.removeAll { $0.name.lowercased() == name.lowercased() }
      if let newValue { fields.append((name, newValue)) }
    }
  }

  /// The lines for libcurl. A line break in a field would start another field, so it is refused.
  func lines() throws(HTTPError) -> [String] {
    try fields.map { name, value throws(HTTPError) in
      guard Self.isToken(name), !value.unicodeScalars.contains(where: Self.isForbidden) else {
        throw .invalidRequest(
          "The header \(name.debugDescription) holds a character that is not allowed."
        )
      }
      return value.isEmpty ? "\(name);" : "\(name): \(value)"
    }
  }

  static func isToken(_ text: String) -> Bool {
    if text.isEmpty { return false }
    return text.unicodeScalars.allSatisfy { character in
      ("!"..."~").contains(character) && !#"()<>@,;:\"/[]?={}"#.unicodeScalars.contains(character)
    }
  }

  /// Every control character but the tab.
  private static func isForbidden(_ character: Unicode.Scalar) -> Bool {
    character != "\t" && (character < " " || character == "\u{7F}")
  }
}
