/// A language by the name of its catalogue, such as `de` or `pt_BR`. `Capabilities` lists those
/// that a server speaks.
public struct Language: OpenEnum {
  public static let en = Language(code: "en")
  public static let it = Language(code: "it")
  public static let unknown = Language(code: "unknown")

  /// Those that every release speaks.
  public static let allCases = [en, it, unknown]

  public static var schema: JSONValue {
    ["type": "string", "description": "One of the server's languages, such as en or de"]
  }

  public let rawValue: String

  /// Nil for a text that is no language's code.
  public init?(rawValue: String) {
    let isCode = rawValue.count <= 12 && rawValue.allSatisfy(Self.isAllowedInCode)
    let primary = rawValue.prefix(while: \.isLetter)
    let startsWithLanguage = (2...3).contains(primary.count) && primary.allSatisfy(\.isLowercase)
    guard (isCode && startsWithLanguage) || rawValue == Self.unknown.rawValue else { return nil }
    self.rawValue = rawValue
  }

  private init(code: String) {
    rawValue = code
  }

  private static func isAllowedInCode(_ character: Character) -> Bool {
    character.isASCII && (character.isLetter || character.isNumber || "_-".contains(character))
  }
}

extension Language: CustomStringConvertible {
  public var description: String { rawValue }
}
