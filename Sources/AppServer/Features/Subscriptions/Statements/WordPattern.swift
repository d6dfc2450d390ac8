import Foundation

/// Words that mean one thing, as alternatives of a regular expression. Case, accents and
/// punctuation do not count.
struct WordPattern: Sendable {
  private let pattern: NSRegularExpression?

  /// An underscore stands for the edge of a word.
  init(_ alternatives: String) {
    let plain = alternatives.replacing("\n", with: "|").folding(
      options: .diacriticInsensitive,
      locale: nil
    )
    pattern = try? NSRegularExpression(pattern: plain.replacing("_", with: #"\b"#))
    assert(pattern != nil, "\(alternatives) is no regular expression")
  }

  func occurs(in words: PlainWords) -> Bool { range(in: words) != nil }

  /// The first that occurs.
  func word(in words: PlainWords) -> Substring? {
    range(in: words).flatMap { Range($0, in: words.text) }.map { words.text[$0] }
  }

  private func range(in words: PlainWords) -> NSRange? {
    guard let pattern, !words.text.isEmpty else { return nil }
    return pattern.firstMatch(in: words.text, range: NSRange(0..<words.text.utf16.count))?.range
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
