import API
import Foundation
import Localization
import Synchronization

/// One language's words for groceries, each with its aisle.
struct AisleVocabulary: Sendable {
  private static let pluralEndings = LocalizedText(
    "es s e",
    context: "endings to drop so that a food's singular and plural match, longest first"
  )
  private static let namingWord = LocalizedText(
    "last",
    context: "the word that names the food in orange juice; write first or last, in English"
  )
  private static let built = Mutex<[UserLocale: AisleVocabulary]>([:])

  private let endings: [Substring]
  private let isNamedByLastWord: Bool
  private var aislesByStem: [String: Aisle] = [:]

  private init(_ locale: UserLocale) {
    endings = Self.pluralEndings.text(in: locale).split(separator: " ")
    isNamedByLastWord = Self.namingWord.text(in: locale) == "last"
    for aisle in Aisle.all {
      for stem in stems(in: aisle.words.text(in: locale)) where aislesByStem[stem] == nil {
        aislesByStem[stem] = aisle
      }
    }
  }

  static func of(_ locale: UserLocale) -> AisleVocabulary {
    built.withLock { built in
      let vocabulary = built[locale] ?? AisleVocabulary(locale)
      built[locale] = vocabulary
      return vocabulary
    }
  }

  /// "Orange juice" is a drink by its last word, and "succo d'arancia" by its first.
  func aisle(of product: String) -> Aisle? {
    let aisles = stems(in: product).compactMap { aislesByStem[$0] }
    return isNamedByLastWord ? aisles.last : aisles.first
  }

  private func stems(in text: String) -> [String] {
    let plain = text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
    return plain.split { !$0.isLetter }.map { word in
      let ending = endings.first { word.hasSuffix($0) } ?? ""
      return String(word.dropLast(ending.count))
    }
  }
}
