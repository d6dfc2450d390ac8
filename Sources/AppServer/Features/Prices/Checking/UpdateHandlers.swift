import API
import Accounts
import Database
import Foundation
import Jobs
import Localization
import Notifications
import Runtime
import Service

/// Starts update runs, and reports on them.
struct UpdateHandlers: Sendable {
  private static let lastEnd: SQL = "(SELECT coalesce(max(finished_at), 'epoch') FROM update_run)"

  let checker: Checker

  private var context: Context { checker.context }

  var command: Command {
    let batch = checker.visitor.scraper.openBatch()
    var command = Command(
      "update-prices",
      usage: "[--all]",
      summary: "check what is due (or everything), raise alerts, print a summary, exit"
    ) { arguments in
      guard arguments.isEmpty || arguments == ["--all"] else {
        throw UsageError("Unknown argument \(arguments.joined(separator: " ")).")
      }
      guard context.settings.features.contains(.prices) else {
        return Console.output("The prices module is switched off.")
      }
      let start = ContinuousClock.now
      let showsProgress = Console.errorIsTerminal
      let clearLine = "\r\u{1b}[K"
      let summary = try await ensuring {
        try await UpdateRun(checker: checker).run(all: !arguments.isEmpty, in: batch) {
          if showsProgress { Console.error(clearLine + $0.progressLine, terminator: "") }
        }
      } afterwards: {
        // Otherwise systemd kills it, and logs a line for each of its threads.
        await checker.visitor.browser.close()
      }
      if showsProgress { Console.error(clearLine, terminator: "") }
      Console.output(summary.report(seconds: (.now - start) / .seconds(1)))
    }
    // A scheduled run often finds nothing to read.
    command.prepare = { arguments in
      if arguments == ["--all"], context.settings.features.contains(.prices) { await batch.start() }
    }
    return command
  }

  /// What `MAGPIE_SCHEDULER=internal` does in place of the systemd timer.
  func runOnSchedule() async {
    await repeating(every: .seconds(min(60, max(1, checker.settings.schedule.usual / 4)))) {
      do {
        let summary = try await UpdateRun(checker: checker).run(all: false)
        if summary.checked > 0 {
          context.log.info(
            "Updated prices",
            ["checked": summary.checked, "alerts": summary.alerts]
          )
        }
      } catch {
        if !Task.isCancelled { context.log.error("The price update failed", ["error": "\(error)"]) }
      }
    }
  }

  func prune() async throws {
    try await context.db.execute(
      "DELETE FROM update_run WHERE started_at < \(context.clock.now - .days(7))"
    )
    try await context.db.execute(
      "DELETE FROM price_alert WHERE created_at < \(context.clock.now - .days(365))"
    )
  }

  /// Tells the administrators, once for each outage, that runs start but do not finish.
  func reportIfUnfinished() async throws {
    let stuckSince: Date? = try await context.db.first(
      """
      SELECT min(started_at) FROM update_run
      WHERE finished_at IS NULL AND started_at > \(Self.lastEnd)
      """
    )
    guard let stuckSince, stuckSince < context.clock.now - 1800, try await status().hasStopped
    else { return }
    context.log.error("Price updates no longer finish", ["since": stuckSince.rfc3339(decimals: 0)])
    let title = LocalizedText("Price updates no longer finish")
    let body = LocalizedText("Products are overdue. Run magpie doctor on the server.")
    try await context.db.transaction { tx in
      let administrators: [User.ID] = try await tx.rows("SELECT id FROM account WHERE is_admin")
      let notifications = administrators.map { administrator in
        NewNotification(
          user: administrator,
          kind: .unreadable,
          title: title,
          body: body,
          path: "/admin/shops",
          dedupeKey: "updates \(stuckSince.rfc3339())"
        )
      }
      try await checker.catalogue.outbox.add(notifications, in: tx)
    }
  }

  /// Updates have stopped when products are overdue, no run has finished of late, and none is
  /// getting on.
  func status() async throws -> CheckStatus {
    let schedule = checker.settings.schedule
    let limit = context.clock.now - 1800
    return try await context.db.one(
      """
      SELECT last_run_at, \(Int(schedule.usual / 60)) AS usual_interval_minutes,
        \(schedule.shortestMinutes) AS shortest_interval_minutes,
        \(max(schedule.shortestMinutes, Int(CheckSchedule.longest / 60))) AS
        longest_interval_minutes,
        NOT EXISTS (SELECT FROM update_run WHERE finished_at >= \(limit))
          AND NOT (EXISTS (SELECT FROM update_run
          WHERE finished_at IS NULL AND NOT claim_is_free(claimant, 'infinity'))
            AND (EXISTS (SELECT FROM product_check WHERE checked_at >= \(limit))
              OR NOT EXISTS (SELECT FROM update_run WHERE finished_at IS NULL
              AND started_at BETWEEN last_end AND \(limit))))
          AND EXISTS (SELECT FROM shop, LATERAL (SELECT FROM product_check
          WHERE shop = name AND next_check_at < \(limit) LIMIT 1) AS late)
          AS has_stopped
      FROM (SELECT (SELECT coalesce(finished_at, started_at) FROM update_run
        ORDER BY started_at DESC LIMIT 1) AS last_run_at,
        \(Self.lastEnd) AS last_end) AS runs
      """
    )
  }

  func addRoutes(to routes: Router) {
    routes.on(CheckRoutes.status) { _ in try await status() }
  }
}
