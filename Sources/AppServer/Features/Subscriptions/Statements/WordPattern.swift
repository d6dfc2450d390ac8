import Foundation

/// Words that mean one thing, as alternatives of a regular expression. Case, accents and
/// punctuation do not count.
struct WordPattern: Sendable {
  private let pattern: TextPattern

  /// An underscore stands for the edge of a word.
  init(_ alternatives: String) {
    let plain = alternatives.replacing("\n", with: "|").folding(
      options: .diacriticInsensitive,
      locale: nil
    )
    pattern = TextPattern(plain.replacing("_", with: #"\b"#))
  }

  func occurs(in words: PlainWords) -> Bool { pattern.occurs(in: words.text) }

  /// The first that occurs.
  func word(in words: PlainWords) -> Substring? {
    pattern.first(in: words.text).map { words.text[$0.range] }
  }
}

/// A text's words of letters, in lower case and without accents.
struct PlainWords: Hashable {
  let text: String

  init(_ written: String) {
    let lower = written.prefix(300).lowercased()
    let isASCII = lower.utf8.allSatisfy(Unicode.ASCII.isASCII)
    let plain = isASCII ? lower : lower.folding(options: .diacriticInsensitive, locale: nil)
    text = plain.split { !$0.isLetter }.joined(separator: " ")
  }
}
