import API
import Database

/// Finds listed products by the words in their titles and brands. It walks the products of the
/// rarest word, best first, and stops when the page is full, so its cost does not grow with the
/// catalogue.
struct ProductSearching: Sendable {
  private struct Term: Decodable {
    /// The known words that hold the typed one, or else those that it may have meant; likeliest
    /// first.
    let words: [String]
    let isMistyped: Bool
    /// How many products have them, counted up to `countedUpTo`.
    let products: Int
  }

  static let deepest = 2000
  private static let wordsPerTerm = 50
  private static let countedUpTo = 300

  let db: Database

  /// Whole words come before parts of words, and short titles before long ones.
  func first(
    _ count: Int,
    of search: TextSearch,
    in filter: ListingFilter
  ) async throws -> [Product.ID] {
    var terms: [Term] = []
    var conditions: [SQL] = [filter.condition]
    for typed in search.words {
      let term = try await term(for: typed, isAlone: search.words.count == 1)
      terms.append(term)
      let patterns = (term.isMistyped ? term.words : [typed]).map { "%\($0)%" }
      conditions.append("search LIKE ANY(ARRAY(SELECT folded(unnest(\(patterns)))))")
    }
    // A term with too many words to list would miss products.
    func cost(_ term: Term) -> Int { term.words.count == Self.wordsPerTerm ? .max : term.products }
    guard let rarest = terms.min(by: { cost($0) < cost($1) }) else { return [] }
    return try await db.rows(
      """
      SELECT product_id
      FROM unnest(\(rarest.words)) WITH ORDINALITY AS wanted (word, place), LATERAL (
        SELECT product_id, title_length FROM listing_word AS entry
        WHERE entry.word = wanted.word AND EXISTS (
          SELECT FROM listing
          WHERE listing.product_id = entry.product_id
            AND \(conditions.joined(separator: " AND ")) OFFSET 0)
        ORDER BY title_length, product_id LIMIT \(count)) AS found
      GROUP BY product_id ORDER BY min(place), min(title_length), product_id LIMIT \(count)
      """
    )
  }

  private func term(for typed: String, isAlone: Bool) async throws -> Term {
    // One or two Latin letters are in most words, so they must start one.
    let holdsIt: SQL =
      typed.utf8.count < 3
      ? "word >= folded(\(typed)) AND word < folded(\(typed)) || '~'"
      : "word LIKE '%' || folded(\(typed)) || '%'"
    let inUse: SQL =
      "EXISTS (SELECT FROM listing_word AS entry WHERE entry.word = known_word.word OFFSET 0)"
    return try await db.one(
      """
      WITH exact AS MATERIALIZED (
        SELECT ARRAY(SELECT word FROM known_word WHERE \(holdsIt) AND \(inUse)
          ORDER BY length(word), word LIMIT \(Self.wordsPerTerm)) AS words),
      chosen AS MATERIALIZED (
        SELECT words = '{}' AS is_mistyped,
          CASE WHEN words = '{}' AND \(TextSearch.mayBeMistyped(typed))
            THEN ARRAY(
              SELECT word FROM known_word WHERE folded(\(typed)) <% word COLLATE "C" AND \(inUse)
              ORDER BY similarity(folded(\(typed)), word) DESC, word LIMIT 3)
            ELSE words END AS words
        FROM exact)
      SELECT words, is_mistyped,
        (SELECT count(*) FROM (SELECT FROM listing_word WHERE word = ANY(words)
        LIMIT \(isAlone ? 0 : Self.countedUpTo)) AS some_of_them) AS products
      FROM chosen
      """
    )
  }
}
