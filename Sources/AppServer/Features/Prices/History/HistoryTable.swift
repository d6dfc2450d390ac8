import API
import Database
import Foundation
import Service

/// The stored histories, and the SQL that tells who follows which.
struct HistoryTable {
  private struct Row: Decodable {
    let id: PriceHistory.ID
    let productID: Product.ID
    let owner: User.ID?
    let revision: Int
    let method: ReadingMethod
    let hasMethod: Bool
    let identity: PriceHistory.Identity
    let check: PriceHistory.CheckState
    /// Nil also where it was left out.
    let past: PastPrices?
    let hasPast: Bool
    let hasSummary: Bool
  }

  /// What a copy of a history takes over.
  static let stateColumns: SQL = """
    sku, heading, variant, currency, has_named_currency, status, cause, message, checked_at,
    read_at, failures, failing_since, held, volatile_until, waiting_since, next_check_at,
    supplied_at
    """

  /// The selector and the rendering in force, for a statement that has `product`, `history` and
  /// `methodJoins`.
  static let selector = inForce("selector")
  static let render = inForce("render")
  static let methodJoins: SQL = """
    LEFT JOIN LATERAL (
      SELECT has_method, selector, render FROM price_history
      WHERE id = history.product_id AND has_method) AS shared ON true
    LEFT JOIN own_shop_selector AS own_shop ON own_shop.user_id = history.owner
      AND own_shop.shop = product.shop
    LEFT JOIN shop_selector ON shop_selector.shop = product.shop
    """

  let db: any SQLRunner

  /// The id of the history that a viewer follows. There is none when they may not see the product.
  static func followed(by viewer: SQL, of product: SQL) -> SQL {
    """
    coalesce((SELECT own.id FROM price_history AS own
      WHERE own.product_id = \(product) AND own.owner = \(viewer)), \(product))
    """
  }

  /// Whether the user in the column `user` follows `history`.
  static func follows(_ user: SQL, _ history: PriceHistory) -> SQL {
    guard let owner = history.owner else { return followsPublic(user, of: "\(history.product)") }
    return "\(user) = \(owner)"
  }

  static func followsPublic(_ user: SQL, of product: SQL) -> SQL {
    "NOT EXISTS (SELECT FROM price_history WHERE product_id = \(product) AND owner = \(user))"
  }

  private static func inForce(_ column: SQL) -> SQL {
    """
    CASE WHEN history.has_method THEN history.\(column) WHEN own_shop.shop IS NOT NULL
      THEN own_shop.\(column)
      WHEN shared.has_method THEN shared.\(column) ELSE shop_selector.\(column) END
    """
  }

  func followed(by viewer: User.ID?, of product: Product.ID) async throws -> PriceHistory? {
    try await load(where: "history.id = \(Self.followed(by: "\(viewer)", of: "\(product)"))").first
  }

  func find(_ id: PriceHistory.ID) async throws -> PriceHistory? {
    try await load(where: "history.id = \(id)").first
  }

  /// The public one comes first.
  func all(of product: Product.ID) async throws -> [PriceHistory] {
    try await load(where: "history.product_id = \(product) ORDER BY owner NULLS FIRST")
  }

  /// In the same order, for each of several products. Most come without their whole past, which is
  /// the dearest part to load. It comes along where it decides whether a price was seen again.
  func ends(of products: [Product.ID]) async throws -> [Product.ID: [PriceHistory]] {
    let histories = try await load(
      where: "history.product_id IN (SELECT unnest(\(few: products))) ORDER BY owner NULLS FIRST",
      withPastWhen: "is_unsure OR past -> 'retracted' IS NOT NULL"
    )
    return Dictionary(grouping: histories, by: \.product)
  }

  /// With the whole past, unless it was written meanwhile.
  func completed(_ history: PriceHistory) async throws -> PriceHistory {
    guard !history.isPastWhole, let whole = try await find(history.id) else { return history }
    let isSame = whole.revision == history.revision && whole.method == history.method
    return isSame ? whole : history
  }

  /// The history that `viewer` follows of the product at `url`, if they see one.
  func followed(by viewer: User.ID?, at url: String) async throws -> PriceHistory? {
    guard let product = try await Catalogue.product(at: url, in: db) else { return nil }
    return try await followed(by: viewer, of: product)
  }

  /// How a page at `shop` is read for `user` when its product has no method.
  func method(ofShop shop: String, for user: User.ID?) async throws -> ReadingMethod {
    try await db.first(
      """
      SELECT selector, render, true AS is_shop_wide FROM (
        SELECT selector, render, 1 AS rank FROM own_shop_selector
        WHERE user_id = \(user) AND shop = \(shop)
        UNION ALL SELECT selector, render, 2 FROM shop_selector WHERE shop = \(shop)) AS methods
      ORDER BY rank LIMIT 1
      """
    ) ?? ReadingMethod()
  }

  func save(_ history: PriceHistory) async throws {
    try await save([history])
  }

  func save(_ histories: [PriceHistory]) async throws {
    let own = histories.map { $0.hasMethod ? $0.method : ReadingMethod() }
    let identities = histories.map(\.identity)
    let checks = histories.map(\.check)
    let held = try checks.map { try $0.held.map(StoredJSON.init) }
    let columns: SQL = "has_method, selector, render, \(Self.stateColumns)"
    try await db.execute(
      """
      UPDATE price_history SET revision = revision + 1,
        (\(columns)) = (SELECT \(columns) FROM (SELECT saved.*) AS saved)
      FROM unnest(
        \(few: histories.map(\.id)), \(histories.map(\.hasMethod)), \(own.map(\.selector)),
        \(own.map(\.render)), \(identities.map(\.sku)), \(identities.map(\.heading)),
        \(identities.map(\.variant)), \(identities.map(\.currency)),
        \(identities.map(\.hasNamedCurrency)), \(checks.map(\.status)), \(checks.map(\.cause)),
        \(checks.map(\.message)), \(checks.map(\.checkedAt)), \(checks.map(\.readAt)),
        \(checks.map(\.failures)), \(checks.map(\.failingSince)), \(held),
        \(checks.map(\.volatileUntil)), \(checks.map(\.waitingSince)),
        \(checks.map(\.nextCheckAt)), \(checks.map(\.suppliedAt))) AS saved (id, \(columns))
      WHERE price_history.id = saved.id
      """
    )
  }

  /// Those of `histories` that nobody has written since they were loaded.
  func unwritten(among histories: [PriceHistory]) async throws -> Set<PriceHistory.ID> {
    let ids: [PriceHistory.ID] = try await db.rows(
      """
      SELECT id FROM price_history
      JOIN unnest(\(few: histories.map(\.id)), \(histories.map(\.revision)))
        AS known (id, revision) USING (id, revision)
      """
    )
    return Set(ids)
  }

  private func load(
    where condition: SQL,
    withPastWhen wantsPast: SQL = "true"
  ) async throws -> [PriceHistory] {
    let rows: [Row] = try await db.rows(
      """
      SELECT history.id, history.product_id, owner, revision, history.has_method,
        \(Self.stateColumns),
        \(Self.selector) AS selector, coalesce(\(Self.render), false) AS render,
        NOT history.has_method
        AND (own_shop.shop IS NOT NULL OR shared.has_method IS NULL) AS is_shop_wide,
        CASE WHEN \(wantsPast) THEN past END AS past, past IS NOT NULL AS has_past,
        history_id IS NOT NULL AS has_summary
      FROM price_history AS history
      JOIN product ON product.id = history.product_id \(Self.methodJoins)
      LEFT JOIN price_summary ON history_id = history.id
      WHERE \(condition)
      """
    )
    let newest = try await SpanTable.newest(of: rows.filter(\.hasPast).map(\.id), in: db)
    var histories: [PriceHistory] = []
    for row in rows { histories.append(try await history(from: row, newest: newest[row.id])) }
    return histories
  }

  private func history(from row: Row, newest: Span?) async throws -> PriceHistory {
    var history = PriceHistory(
      id: row.id,
      product: row.productID,
      owner: row.owner,
      revision: row.revision,
      method: row.method,
      hasMethod: row.hasMethod,
      identity: row.identity,
      check: row.check
    )
    guard row.hasPast else {
      let all = try await SpanTable(history: row.id, db: db).all()
      history.past = PastPrices(all)
      history.isPastStored = all.isEmpty && !row.hasSummary
      history.newest = all.last
      return history
    }
    history.past = row.past ?? PastPrices(newest.map { [$0] } ?? [])
    history.isPastWhole = row.past != nil
    history.newest = newest
    // A check that finds nothing new writes only the span.
    if let newest { history.past.refresh(newest) }
    return history
  }
}
