import API
import Foundation

/// How to write for someone: the words follow the language, and numbers and days the region.
public struct UserLocale: Decodable, Hashable, Sendable {
  public static let english = UserLocale(language: .en)

  public var language: Language
  public var region: Region?

  public init(language: Language, region: Region? = nil) {
    self.language = language
    self.region = region
  }

  /// Each language that Magpie speaks, for recognizing a word in any of them.
  public static func all(startingWith language: Language) -> [UserLocale] {
    let others = Language.available.filter { $0 != language }
    return ([language] + others).map { UserLocale(language: $0) }
  }

  /// The conventions of the region's most spoken language, with Latin digits and our calendar.
  var regionalFormats: Locale? {
    guard let region else { return nil }
    let likeliest = Locale.Language(identifier: "und-\(region.code)").maximalIdentifier
    return Locale(identifier: "\(likeliest)@calendar=gregorian;numbers=latn")
  }

  /// For a user who has named no region. English days are written as in Britain.
  var languageFormats: Locale {
    Locale(identifier: language == .en ? "en_GB" : language.rawValue)
  }
}

extension User {
  public var locale: UserLocale { UserLocale(language: language, region: region) }
}
