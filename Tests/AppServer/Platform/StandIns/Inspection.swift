import API
import Crypto
import Database
import TestStack

extension TestStack {
  /// Whether any table holds `text`, as text or as bytes.
  func stores(_ text: String) async throws -> Bool {
    try await db.one(
      """
      SELECT bool_or(strpos(content, \(text)) > 0 OR strpos(content, \(Array(text.utf8).hex)) > 0)
      FROM pg_tables,
        LATERAL (SELECT query_to_xml(format('SELECT t::text FROM %I AS t', tablename), true, false,
        '')::text AS content) AS dump
      WHERE schemaname = 'public'
      """
    )
  }
}

extension String? {
  /// What follows the `=` of a link that Magpie gave out.
  var linkToken: String {
    get throws {
      try String(required(self?.split(separator: "=").last).prefix { !$0.isWhitespace })
    }
  }
}
