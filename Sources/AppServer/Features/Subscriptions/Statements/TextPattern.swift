import Foundation

/// A regular expression over text as it is written, with its digits and capitals.
struct TextPattern: Sendable {
  struct Match {
    let range: Range<String.Index>
    /// The first group in brackets, or else the whole match.
    let capture: String
  }

  private let pattern: NSRegularExpression?

  init(_ expression: String) {
    pattern = try? NSRegularExpression(pattern: expression, options: .anchorsMatchLines)
    assert(pattern != nil, "\(expression) is no regular expression")
  }

  func occurs(in text: String) -> Bool { firstResult(in: text) != nil }

  func matches(in text: String) -> [Match] {
    let all = pattern?.matches(in: text, range: NSRange(0..<text.utf16.count)) ?? []
    return all.compactMap { Self.match($0, in: text) }
  }

  func first(in text: String) -> Match? {
    firstResult(in: text).flatMap { Self.match($0, in: text) }
  }

  func replaced(in text: String, with template: String) -> String {
    let whole = NSRange(0..<text.utf16.count)
    return pattern?.stringByReplacingMatches(in: text, range: whole, withTemplate: template) ?? text
  }

  private func firstResult(in text: String) -> NSTextCheckingResult? {
    text.isEmpty ? nil : pattern?.firstMatch(in: text, range: NSRange(0..<text.utf16.count))
  }

  private static func match(_ found: NSTextCheckingResult, in text: String) -> Match? {
    guard let range = Range(found.range, in: text) else { return nil }
    let group = found.numberOfRanges > 1 ? Range(found.range(at: 1), in: text) : nil
    return Match(range: range, capture: String(text[group ?? range]))
  }
}
