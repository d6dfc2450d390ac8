/// Search that forgives letter case, accents and typos.
public struct TextSearch: Sendable {
  public static let migrations = [
    Migration(
      "search",
      1,
      """
      CREATE EXTENSION IF NOT EXISTS pg_trgm;
      CREATE EXTENSION IF NOT EXISTS unaccent;
      CREATE FUNCTION folded(words text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
      RETURN lower(unaccent('unaccent'::regdictionary, words));
      """
    )
  ]

  public let words: [String]

  /// Nil when the text has no word in it.
  public init?(_ text: String?) {
    guard let text else { return nil }
    let allWords = text.prefix(200).split { !$0.isLetter && !$0.isNumber }
    words = allWords.prefix(8).map(String.init)
    guard !words.isEmpty else { return nil }
  }

  /// Short words and numbers have no near misses.
  public static func mayBeMistyped(_ word: String) -> Bool {
    word.count >= 4 && !word.contains(where: \.isNumber)
  }

  /// Every word occurs in `folded`, an expression that has been through the SQL function of that
  /// name.
  public func occurs(in folded: SQL) -> SQL {
    words.map { "\(folded) LIKE '%' || folded(\($0)) || '%'" }.joined(separator: " AND ")
  }

  /// Every word occurs, or something close to it does.
  public func resembles(_ folded: SQL) -> SQL {
    words.map { word -> SQL in
      let exact: SQL = "\(folded) LIKE '%' || folded(\(word)) || '%'"
      return Self.mayBeMistyped(word) ? "(\(exact) OR folded(\(word)) <% \(folded))" : exact
    }.joined(separator: " AND ")
  }

  /// Higher for a closer match.
  public func score(of folded: SQL) -> SQL {
    words.map { "word_similarity(folded(\($0)), \(folded))" }.joined(separator: " + ")
  }
}
