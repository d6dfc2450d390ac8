import API
import Foundation

extension Language {
  /// English, and then each language that has a catalogue.
  public static let available: [Language] = [.en] + Translations.languages.filter { $0 != .en }

  /// The first language in an `Accept-Language` header that Magpie speaks.
  public init?(acceptLanguage header: String?) {
    let tags = (header ?? "").split(separator: ",").map { entry in
      entry.drop(while: \.isWhitespace).prefix { $0.isLetter || $0 == "-" }
    }
    guard let spoken = tags.lazy.compactMap(Self.closest).first else { return nil }
    self = spoken
  }

  /// Or a 422 that names `field`, when there is no catalogue for it.
  public func checked(_ field: String = "language") throws -> Language {
    guard Self.available.contains(self) else {
      let codes = Self.available.map(\.rawValue).joined(separator: ", ")
      throw Problem.invalid(field, "must be one of \(codes)", .unknownLanguage)
    }
    return self
  }

  /// `pt-BR` finds a catalogue `pt_BR`, or else `pt`.
  private static func closest(to tag: Substring) -> Language? {
    let exact = tag.lowercased().replacing("-", with: "_")
    let general = exact.prefix(while: \.isLetter)
    return available.first { $0.rawValue.lowercased() == exact }
      ?? available.first { $0.rawValue == general }
  }
}

extension ProblemReason {
  fileprivate static let unknownLanguage = Self(
    "unknown-language",
    "This Magpie does not speak that language."
  )
}
