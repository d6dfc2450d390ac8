import API
import Foundation
import Runtime
import Synchronization

/// The texts of one language, from its gettext catalogue.
final class Translations: Sendable {
  private struct Key: Hashable {
    let context: String?
    let english: String?
  }

  /// A copy of `Sources/Shared/Translations`.
  private static let folder = URL.resources("Translations", of: "Localization").path
  private static let fileEnding = ".po"
  private static let problemPrefix = "problem:"
  private static let loaded = Mutex<[Language: Translations?]>([:])

  /// Those that have a catalogue. English needs none.
  static let languages: [Language] = {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    return names.sorted()
      .filter { $0.hasSuffix(fileEnding) }
      .compactMap { Language(rawValue: String($0.dropLast(fileEnding.count))) }
  }()

  private let texts: [Key: [String]]
  private let pluralRule: PluralRule

  private init(_ file: POFile) {
    var texts: [Key: [String]] = [:]
    for entry in file.entries {
      // A problem carries its reason and not its English text, so the reason alone is the key.
      let isProblem = entry.context?.hasPrefix(Self.problemPrefix) == true
      let key = Key(context: entry.context, english: isProblem ? nil : entry.english)
      texts[key] = entry.translations
    }
    self.texts = texts
    pluralRule = file.pluralForms.flatMap(PluralRule.init(header:)) ?? .english
  }

  /// A catalogue is read when it is first needed, so an unused language costs no memory.
  static func of(_ language: Language) -> Translations? {
    guard language != .en, languages.contains(language) else { return nil }
    return loaded.withLock { loaded in
      if let known = loaded[language] { return known }
      let file = POFile.read(at: "\(folder)/\(language.rawValue)\(fileEnding)")
      let translations = file.map(Translations.init)
      loaded.updateValue(translations, forKey: language)
      return translations
    }
  }

  func text(for english: String, context: String?) -> String? {
    texts[Key(context: context, english: english)]?.first
  }

  func text(for english: String, count: Int) -> String? {
    guard let forms = texts[Key(context: nil, english: english)] else { return nil }
    let form = pluralRule.form(count)
    return forms.indices.contains(form) ? forms[form] : nil
  }

  func text(forReason reason: String) -> String? {
    texts[Key(context: Self.problemPrefix + reason, english: nil)]?.first
  }
}
