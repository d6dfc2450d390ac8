/// Why a request was refused: a stable code, with a text for people and the data that fills it.
///
/// The text goes into the catalogues under the context `problem:CODE`. It must make sense under a
/// form's field, and its parameters are never words that would need translating.
public struct ProblemReason: Sendable {
  public typealias Parameter = CustomStringConvertible

  public let code: String
  public let parameters: [String: String]
  private let template: StaticString

  public init(
    _ code: StaticString,
    _ template: StaticString,
    _ parameters: [String: any Parameter] = [:]
  ) {
    self.code = code.description
    self.template = template
    self.parameters = parameters.mapValues(\.description)
  }

  public var english: String {
    template.description.fillingPlaceholders { name in parameters[name] }
  }
}

extension String {
  /// Replaces each `{name}` in one pass, so that braces within a value stay as they are.
  package func fillingPlaceholders(with value: (_ name: String) -> String?) -> String {
    var filled = ""
    var rest = Substring(self).unicodeScalars
    while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
      let name = String(rest[open..<close].dropFirst())
      filled += String(rest[..<open])
      filled += value(name) ?? "{\(name)}"
      rest = rest[close...].dropFirst()
    }
    return filled + String(rest)
  }
}
