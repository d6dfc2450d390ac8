import Database
import Foundation
import Runtime
import ScraperContract

/// Keeps each shop's way and its latest attempts, for all servers.
struct ShopMemory: Sendable {
  static let attemptsKept = 40

  let db: any SQLRunner
  let clock: WallClock

  func record(of shop: String) async throws -> ShopRecord {
    try await records(of: [shop])[shop] ?? ShopRecord()
  }

  func records(of shops: Set<String>) async throws -> [String: ShopRecord] {
    struct Row: Decodable {
      let name: String
      let record: ShopRecord
    }
    let now = clock.now
    let rows: [Row] = try await db.rows(
      """
      SELECT name, shop.way, trials, blocks, next_trial_at IS NOT NULL AS has_trial_planned,
        coalesce(next_trial_at <= \(now), false) AS is_trial_due,
        coalesce(answer.outcome = 'read' AND answer.made_at > \(now - 60), false) AS was_just_read,
        (SELECT coalesce(json_agg(failure ORDER BY id), '[]') FROM (
          SELECT id, page, way, outcome, ways, is_requested AS "isRequested",
            ends_climb AS "endsEscalation"
          FROM shop_attempt
          WHERE shop = name AND id > coalesce(answer.id, 0)) AS failure) AS failures
      FROM shop LEFT JOIN LATERAL (
        SELECT id, outcome, made_at FROM shop_attempt
        WHERE shop = name AND outcome IN ('read', 'no-product')
        ORDER BY id DESC LIMIT 1) AS answer ON true
      WHERE name IN (SELECT unnest(\(few: Array(shops))))
      """
    )
    return Dictionary(uniqueKeysWithValues: rows.map { ($0.name, $0.record) })
  }

  /// True for one caller. The next trial is planned at once, as if this one had failed.
  func takeTrial(at shop: String, after record: ShopRecord) async throws -> Bool {
    let now = clock.now
    let next = now + FetchWayPolicy.secondsUntilTrial(after: record.trials + 1)
    let wasTaken = try await db.affectsRow(
      """
      UPDATE shop SET trials = trials + 1, next_trial_at = \(next)
      WHERE name = \(shop) AND next_trial_at <= \(now)
      """
    )
    return wasTaken
  }

  /// Makes the way of an attempt that read its page the shop's, unless another check has moved the
  /// shop meanwhile.
  func adoptWay(of attempt: Attempt, at shop: String, after record: ShopRecord) async throws {
    let hasCheaperWay = attempt.way != attempt.ways.first
    // The operator may have added or taken away the ways below the shop's own.
    guard attempt.way != record.way || hasCheaperWay != record.hasTrialPlanned else { return }
    let nextTrial = hasCheaperWay ? clock.now + FetchWayPolicy.secondsUntilTrial(after: 0) : nil
    try await db.execute(
      """
      UPDATE shop SET way = \(attempt.way), trials = 0, next_trial_at = \(nextTrial)
      WHERE name = \(shop) AND way IS NOT DISTINCT FROM \(record.way)
      """
    )
  }

  func add(_ attempt: Attempt, answer: some ShopAnswer, at shop: String) async throws {
    try await db.execute(
      """
      WITH forgotten AS (
        DELETE FROM shop_attempt WHERE shop = \(shop) AND id <= (
          SELECT id FROM shop_attempt WHERE shop = \(shop)
          ORDER BY id DESC OFFSET \(Self.attemptsKept - 1) LIMIT 1))
      INSERT INTO shop_attempt (shop, made_at, page, way, outcome, ways, is_requested, ends_climb,
        http_status, message)
      SELECT name, \(clock.now), \(attempt.page), \(attempt.way), \(attempt.outcome),
        \(attempt.ways), \(attempt.isRequested), \(attempt.endsEscalation), \(answer.fetch?.httpStatus),
        \(answer.message?.storable(400))
      FROM shop WHERE name = \(shop)
      """
    )
  }
}

extension FetchWay: SQLValue {}

extension FetchOutcome: SQLValue {}
