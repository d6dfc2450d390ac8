import API
import Database
import Foundation
import Runtime
import Service

/// What `magpie doctor` and the metrics say about price checks.
struct CheckHealth: Sendable {
  private struct Tally: Decodable {
    let label: String
    let count: Double
  }

  let updates: UpdateHandlers

  private var context: Context { updates.checker.context }

  func register(in registry: Registry) {
    for check in ScraperHealth(settings: updates.checker.settings).checks {
      registry.healthChecks.add(check)
    }
    registry.healthChecks.add(HealthCheck("last update", needsDatabase: true, run: lastUpdate))
    registry.metrics.add(metrics)
  }

  private func lastUpdate() async throws -> HealthCheck.Diagnosis {
    let status = try await updates.status()
    let ago = status.lastRunAt.map {
      "It ran \(Int(context.clock.now.timeIntervalSince($0) / 60)) minutes ago."
    }
    guard !status.hasStopped else {
      return .broken(
        "Products are overdue. \(ago ?? "None has run.")",
        mend: "Run `systemctl enable --now magpie-update.timer`, or set MAGPIE_SCHEDULER=internal."
      )
    }
    let paused: [String] = try await context.db.rows(
      """
      SELECT name FROM shop WHERE greatest(paused_until, closed_until) > \(context.clock.now)
      ORDER BY name LIMIT 5
      """
    )
    guard paused.isEmpty else {
      return .warning(
        "These shops are turning Magpie away: \(paused.joined(separator: ", ")).",
        mend: "See Admin › Shops, and try `magpie-scraper --probe URL`. "
          + "Raise MAGPIE_SHOP_INTERVAL, or set MAGPIE_FALLBACK_PROXY or MAGPIE_FALLBACK_RELAY."
      )
    }
    return .good(ago ?? "None has run, and nothing is overdue.")
  }

  private func metrics() async throws -> [Metric] {
    let db = context.db
    var products = Metric("products", help: "Products, by the outcome of their last check.")
    for row in try await db.rows(
      "SELECT status AS label, count(*) FROM product_check GROUP BY 1",
      as: Tally.self
    ) {
      products.add(row.count, ["status": row.label])
    }
    var shops = Metric("shops", help: "Shops, by the way that last read one of their pages.")
    for row in try await db.rows(
      "SELECT way AS label, count(*) FROM shop WHERE way IS NOT NULL GROUP BY 1",
      as: Tally.self
    ) {
      shops.add(row.count, ["way": row.label])
    }
    return try await [
      products, shops,
      Metric(
        "products_due",
        help: "Products whose check is due.",
        value: db.first(
          "SELECT count(*) FROM product_check WHERE next_check_at <= \(context.clock.now)"
        )
      ),
      Metric(
        "last_update_timestamp_seconds",
        help: "When the last update run ended.",
        value: db.first("SELECT extract(epoch FROM max(finished_at)) FROM update_run")
      ),
    ]
  }
}
