import API
import Database
import ShopLink

/// Brings stored links and shops' names up to this release's rules, once. No product and no history
/// is removed.
struct LinkUpgrade: Sendable {
  private struct Alias: Decodable {
    let url: String
    let productId: Product.ID
  }

  private struct Respelling {
    let alias: Alias
    let link: ShopLink
  }

  /// Raise it when `ShopLink` spells a link, or `ShopBudget` names a shop, in another way.
  private static let version = 2
  private static let batchSize = 5000

  let db: Database

  func run() async throws {
    try await db.transaction { tx in
      try await tx.liftTimeLimits()
      // Another server that starts meanwhile waits for this row, and then finds nothing to do.
      let isBehind = try await tx.affectsRow(
        "UPDATE link_rules SET version = \(Self.version) WHERE version < \(Self.version)"
      )
      guard isBehind else { return }
      try await store(respellings(in: tx), in: tx)
      try await joinBudgets(in: tx)
    }
  }

  private func respellings(in tx: Transaction) async throws -> [Respelling] {
    var found: [Respelling] = []
    var after = ""
    while true {
      let aliases: [Alias] = try await tx.rows(
        "SELECT url, product_id FROM product_alias WHERE url > \(after) ORDER BY url LIMIT \(Self.batchSize)"
      )
      guard let last = aliases.last else { return found }
      after = last.url
      for alias in aliases {
        guard let link = try? ShopLink(text: alias.url), link.url != alias.url else { continue }
        found.append(Respelling(alias: alias, link: link))
      }
    }
  }

  private func store(_ respellings: [Respelling], in tx: Transaction) async throws {
    let respelled: SQL = """
      unnest(
        \(respellings.map(\.alias.productId)), \(respellings.map(\.alias.url)),
        \(respellings.map(\.link.url)), \(respellings.map(\.link.asin))
      ) AS respelled (product_id, old_url, new_url, new_asin)
      """
    // Where several products turn out to be one item, its link finds the listed one with the
    // longest history.
    try await tx.execute(
      """
      INSERT INTO product_alias (url, product_id)
      SELECT DISTINCT ON (new_url) new_url, id FROM \(respelled) JOIN product ON id = product_id
      ORDER BY new_url, EXISTS (SELECT FROM listing WHERE listing.product_id = product.id) DESC, created_at
      ON CONFLICT DO NOTHING
      """
    )
    // The scraper answers in the new spelling, which would otherwise look like a redirect to
    // another product.
    try await tx.execute(
      """
      UPDATE product SET url = new_url, asin = coalesce(asin, new_asin)
      FROM \(respelled) WHERE id = product_id AND url = old_url
      """
    )
  }

  /// The hosts of one domain get one row, which keeps the longest of their pauses.
  private func joinBudgets(in tx: Transaction) async throws {
    let names: [String] = try await tx.rows("SELECT name FROM shop")
    let hosts = names.filter { RegistrableDomain.of($0) != $0 }
    let renamed: SQL =
      "unnest(\(hosts), \(hosts.map(RegistrableDomain.of))) AS renamed (host, domain)"
    try await tx.execute(
      """
      INSERT INTO shop (name, paused_until, closed_until, blocks)
      SELECT domain, max(paused_until), max(closed_until), max(blocks) FROM \(renamed) JOIN shop ON name = host
      GROUP BY domain
      ON CONFLICT (name) DO UPDATE SET
        paused_until = greatest(shop.paused_until, excluded.paused_until),
        closed_until = greatest(shop.closed_until, excluded.closed_until),
        blocks = greatest(shop.blocks, excluded.blocks)
      """
    )
    try await tx.execute(
      "UPDATE product_check SET shop = domain, queue = 0 FROM \(renamed) WHERE shop = host"
    )
    try await tx.execute("DELETE FROM shop WHERE name = ANY(\(hosts))")
  }
}
