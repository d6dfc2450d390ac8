import API

/// A value that fills a text's placeholder, written as its reader expects.
public protocol TextArgument: Sendable {
  func text(in locale: UserLocale) -> String
}

/// A text for a user, which gets its language once the reader is known.
///
/// `scripts/server_texts.py` collects the English for the catalogues, so it must be a literal.
public struct LocalizedText: TextArgument {
  public typealias Arguments = [String: any TextArgument]

  private let write: @Sendable (UserLocale) -> String

  /// `context` tells translators which meaning of a word is wanted.
  public init(_ english: StaticString, context: StaticString? = nil, _ arguments: Arguments = [:]) {
    write = { locale in
      let translation = Translations.of(locale.language)?
        .text(for: english.description, context: context?.description)
      return Self.fill(translation ?? english.description, with: arguments, in: locale)
    }
  }

  /// `count` chooses the plural form, and fills `{count}`.
  public init(
    _ singular: StaticString,
    plural: StaticString,
    count: Int,
    _ arguments: Arguments = [:]
  ) {
    write = { locale in
      let english = count == 1 ? singular : plural
      let translation = Translations.of(locale.language)?
        .text(for: singular.description, count: count)
      var arguments = arguments
      arguments["count"] = count
      return Self.fill(translation ?? english.description, with: arguments, in: locale)
    }
  }

  /// For what needs no translation, such as a product's title or a price.
  public init(verbatim value: some TextArgument) {
    write = { value.text(in: $0) }
  }

  /// For a text that is made in another way for each reader.
  public init(writing write: @escaping @Sendable (UserLocale) -> String) {
    self.write = write
  }

  /// Whole sentences, or the entries of a list, without those that are nil.
  public init(joining parts: [(any TextArgument)?], separator: String = " ") {
    write = { locale in
      parts.compactMap { $0?.text(in: locale) }.joined(separator: separator)
    }
  }

  public func text(in locale: UserLocale) -> String { write(locale) }

  private static func fill(
    _ template: String,
    with arguments: Arguments,
    in locale: UserLocale
  ) -> String {
    template.fillingPlaceholders { name in arguments[name]?.text(in: locale) }
  }
}

extension String: TextArgument {
  public func text(in locale: UserLocale) -> String { self }
}

extension Int: TextArgument {
  public func text(in locale: UserLocale) -> String { description }
}
