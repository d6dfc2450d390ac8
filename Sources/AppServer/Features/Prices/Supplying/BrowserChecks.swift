import API
import Database
import Foundation
import Runtime
import Service
import ShopLink

/// Tells a user's browsers which pages are theirs, and hands each check that the server cannot make
/// to one of them.
struct BrowserChecks: Sendable {
  private struct Wanted: Decodable {
    let productID: Product.ID
    let url: String
  }

  /// A check that brought no reading is offered again after this, then after twice as long, up to
  /// the usual interval.
  private static let firstPause: TimeInterval = 900
  private static let mostShops = 1000

  let context: Context
  let settings: CheckSettings
  let budget: ShopBudget

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(PageRoutes.trackedLinks) { call in try await links(of: call.user) }
    routes.on(PageRoutes.takeCheck) { call in try await take(at: call.input.shops, for: call.user) }
  }

  func product(of check: BrowserCheck.ID, takenBy user: User.ID) async throws -> Product.ID {
    try await db.first(
      "SELECT product_id FROM browser_check WHERE id = \(check) AND user_id = \(user)"
    )
    .orNotFound(.noSuchCheck)
  }

  /// The link that the user added may still be the one that their browser shows.
  private func links(of user: User.ID) async throws -> TrackedLinks {
    let tracked: [Wanted] = try await db.rows(
      """
      SELECT DISTINCT product_id, unnest(ARRAY[url, coalesce(link, url)]) AS url
      FROM tracking JOIN product ON id = product_id
      LEFT JOIN product_access USING (user_id, product_id)
      WHERE user_id = \(user) ORDER BY 2
      """
    )
    var seen: Set<String> = []
    let links: [TrackedLinks.Link] = tracked.compactMap { wanted in
      guard let link = try? ShopLink(text: wanted.url), !link.isShortLink,
        seen.insert(link.url).inserted
      else {
        return nil
      }
      let item = link.item
      return TrackedLinks.Link(
        productId: wanted.productID,
        url: link.url,
        shop: link.shop,
        item: item?.number,
        parameters: item?.choosingParameters ?? []
      )
    }
    return TrackedLinks(
      links: links,
      ignoredParameters: TrackingParameters.names.map(String.init).sorted(),
      ignoredPrefixes: TrackingParameters.prefixes.map(String.init)
    )
  }

  private func take(at shops: [String], for user: User.ID) async throws -> BrowserWork {
    guard shops.count <= Self.mostShops else {
      throw Problem.invalid(
        "shops",
        "may name \(Self.mostShops) at most",
        .tooManyEntries(limit: Self.mostShops)
      )
    }
    var work = BrowserWork()
    for wanted in try await due(at: shops, for: user) {
      guard let link = try? ShopLink(text: wanted.url) else { continue }
      guard try await budget.waitForTurn(at: ShopBudget.name(for: link), patience: 0) == .taken
      else {
        work.retryAfter = max(1, Int(budget.interval.rounded(.up)))
        continue
      }
      // Another browser took it meanwhile, and there may be more.
      guard let id = try await claim(wanted.productID, for: user) else {
        return BrowserWork(retryAfter: 1)
      }
      return BrowserWork(
        check: BrowserCheck(
          id: id,
          productId: wanted.productID,
          url: link.fetchURL,
          shop: link.shop
        )
      )
    }
    return work
  }

  /// At each shop, the product that has gone longest without a reading.
  private func due(at shops: [String], for user: User.ID) async throws -> [Wanted] {
    let now = context.clock.now
    let schedule = settings.schedule
    // With these causes the server did get the page, and a browser would see the same.
    let gotPage = ["other-product", "still-retracted", "unconfirmed", CheckFailure.missingCause]
    return try await db.rows(
      """
      SELECT DISTINCT ON (shop.name) tracking.product_id, url
      FROM tracking JOIN product ON product.id = tracking.product_id
      JOIN product_check ON product_check.product_id = product.id
      JOIN shop ON shop.name = product_check.shop
      JOIN price_history AS history
        ON history.id = \(HistoryTable.followed(by: "\(user)", of: "product.id"))
      LEFT JOIN browser_check ON browser_check.user_id = tracking.user_id
        AND browser_check.product_id = product.id,
      LATERAL (SELECT coalesce(greatest(history.read_at, supplied_at), '-infinity') AS time) AS last
      WHERE tracking.user_id = \(user) AND NOT paused AND product.shop = ANY(\(shops))
        AND closed_until <= \(now)
        AND (paused_until > \(now) OR history.failures > 0
        AND history.status NOT IN ('not_found', 'not_product')
          AND coalesce(history.cause, '') <> ALL(\(gotPage)))
        AND last.time + interval '1 second' * CASE
        WHEN interval_minutes IS NULL THEN \(schedule.usual)
          ELSE greatest(interval_minutes * 60.0, \(schedule.shortest)) END <= \(now)
        AND coalesce(free_at <= \(now), true)
      ORDER BY shop.name, last.time
      """
    )
  }

  /// Nil when another browser has it.
  private func claim(_ product: Product.ID, for user: User.ID) async throws -> BrowserCheck.ID? {
    let now = context.clock.now
    let longest = settings.schedule.usual
    return try await db.first(
      """
      INSERT INTO browser_check AS taken (user_id, product_id, id, attempts, free_at)
      VALUES (\(user), \(product), gen_random_uuid(), 1, \(now + Self.firstPause))
      ON CONFLICT (user_id, product_id)
      DO UPDATE SET id = excluded.id, attempts = taken.attempts + 1,
        free_at = \(now) + interval '1 second' *
        least(\(Self.firstPause) * 2 ^ least(taken.attempts, 16), \(longest))
      WHERE taken.free_at <= \(now) RETURNING id
      """
    )
  }
}
