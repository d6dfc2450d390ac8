import API
import Database

/// Finds listed products by the words in their titles and brands.
struct ProductSearching: Sendable {
  /// A search ranks this many matches at most, which bounds its cost.
  private static let candidates = 300

  let db: Database

  /// Near misses are offered only when nothing matches as typed.
  func matches(of search: TextSearch, in categories: [String]?) async throws -> [Product.ID] {
    let asTyped = try await matches(of: search.words.map { [$0] }, in: categories)
    guard asTyped.isEmpty else { return asTyped }
    var spellings: [[String]] = []
    for word in search.words {
      spellings.append(try await TextSearch.mayBeMistyped(word) ? knownWords(resembling: word) + [word] : [word])
    }
    return try await spellings.allSatisfy { $0.count == 1 } ? [] : matches(of: spellings, in: categories)
  }

  /// The vocabulary grows far more slowly than the catalogue.
  private func knownWords(resembling word: String) async throws -> [String] {
    try await db.rows(
      "SELECT word FROM listed_word WHERE folded(\(word)) <% word ORDER BY similarity(folded(\(word)), word) DESC, word LIMIT 3"
    )
  }

  /// Each word occurs in one of its spellings. Whole words and likelier spellings rank first.
  private func matches(of spellings: [[String]], in categories: [String]?) async throws -> [Product.ID] {
    let occurs = spellings.map { choices -> SQL in
      let each: [SQL] = choices.map { "search LIKE '%' || folded(\($0)) || '%'" }
      return "(\(each.joined(separator: " OR ")))"
    }
    let closeness = spellings.flatMap { choices in
      choices.enumerated().map { place, word -> SQL in
        "(strpos(' ' || search || ' ', (SELECT ' ' || folded(\(word)) || ' ')) > 0)::int * \(choices.count - place)"
      }
    }
    let inCategory: SQL = categories.map { "category = ANY(\($0))" } ?? "true"
    return try await db.rows(
      """
      SELECT id FROM (
        SELECT id, search, trackers FROM product JOIN listing ON product_id = id
        WHERE \(occurs.joined(separator: " AND ")) AND \(inCategory)
        LIMIT \(Self.candidates)) AS found
      ORDER BY \(closeness.joined(separator: " + ")) DESC, trackers DESC, id
      """)
  }
}
