import API
import Database
import Foundation
import Runtime
import Service

/// Checks the products that are due, several at once, until none is left. Any number of runs can
/// share the work.
public struct UpdateRun: Sendable {
  private enum Event: Sendable {
    case checked(shop: String, CheckOutcome?)
    case stored([CheckOutcome])
    case tick
  }

  /// How often a run looks whether unchanged checks have waited long enough, in seconds.
  private static let storeInterval = 0.1
  /// How soon it claims again after it found too few.
  private static let claimInterval = 0.02

  let checker: Checker

  private var db: Database { checker.context.db }
  private var now: Date { checker.context.clock.now }

  /// With `all`, everything is made due first, unless such a run is already going, which this one
  /// then helps.
  public func run(
    all: Bool,
    in started: (any ScraperBatch)? = nil,
    progress: (UpdateSummary) -> Void = { _ in }
  ) async throws -> UpdateSummary {
    let batch = started ?? checker.visitor.scraper.openBatch()
    return try await ensuring {
      try await run(all: all, with: batch, progress: progress)
    } afterwards: {
      await batch.close()
    }
  }

  private func run(
    all: Bool,
    with batch: any ScraperBatch,
    progress: (UpdateSummary) -> Void
  ) async throws -> UpdateSummary {
    let id = try await begin(all: all)
    var summary = UpdateSummary(due: try await dueCount())
    let unchanged = UnchangedQueue()
    var failure: (any Error)?
    do {
      try await withTaskExecutorPreference(EventLoop.shared) {
        try await work(all: all, batch, unchanged, summary: &summary, progress: progress)
      }
    } catch {
      failure = error
      for check in unchanged.takeAll() { await checker.claims.abandon(check.claim, after: error) }
    }
    summary.wasInterrupted = Task.isCancelled
    if let failure, !Task.isCancelled { throw failure }
    return try await Task { [summary] in
      var summary = summary
      summary.left = try await dueCount()
      try await db.execute(
        "UPDATE update_run SET finished_at = \(now), summary = \(json: summary) WHERE id = \(id)"
      )
      return summary
    }.value
  }

  private func work(
    all: Bool,
    _ batch: any ScraperBatch,
    _ unchanged: UnchangedQueue,
    summary: inout UpdateSummary,
    progress: (UpdateSummary) -> Void
  ) async throws {
    try await withThrowingTaskGroup(of: Event.self) { group in
      let shared = CheckGroup(batch: batch, unchanged: unchanged)
      var pace = UpdatePace(concurrency: checker.settings.concurrency)
      while true {
        try Task.checkCancellation()
        let due = DueChecks(checker: checker, ignoresPauses: all, givenUp: pace.givenUp)
        let isClaiming = pace.isTimeToClaim
        if isClaiming {
          let (claims, prepared) = try await claim(pace.free, among: due, for: shared)
          for claim in claims { group.addTask { try await check(claim, in: prepared) } }
          pace.claimed(claims.count)
        }
        let foundTooFew = isClaiming && pace.hasRunDry
        if !unchanged.isEmpty, foundTooFew || unchanged.isWorthStoring {
          let checks = unchanged.takeAll()
          group.addTask { .stored(try await store(checks)) }
          pace.beganStoring()
        }
        if pace.timer == nil {
          var wait = unchanged.isEmpty ? nil : Self.storeInterval
          if pace.hasRunDry { wait = Self.claimInterval }
          if foundTooFew { wait = try await due.secondsUntilNextTurn(for: .sound) }
          pace.timer = wait.map { wait in Task { try await Self.pause(wait) } }
          if let timer = pace.timer { group.addTask { await Self.tick(of: timer) } }
        }
        var event = try await group.next()
        if event == nil { event = try await checkSuspect(among: due, with: batch) }
        guard let event else { return }
        Self.note(event, in: &pace, and: &summary)
        progress(summary)
      }
    }
  }

  private static func note(
    _ event: Event,
    in pace: inout UpdatePace,
    and summary: inout UpdateSummary
  ) {
    switch event {
    case .tick:
      pace.ticked()
    case .checked(let shop, let outcome):
      pace.checked(at: shop, outcome)
      if let outcome { summary.add(outcome) }
    case .stored(let outcomes):
      pace.endedOne()
      for outcome in outcomes { summary.add(outcome) }
    }
  }

  private func claim(
    _ count: Int,
    among due: DueChecks,
    for group: CheckGroup
  ) async throws -> ([CheckClaim], CheckGroup) {
    try await db.quickTransaction { tx in
      let claims = try await due.claim(count, from: .sound, in: tx)
      return (claims, await group.prepared(for: claims, clock: checker.context.clock, in: tx))
    }
  }

  /// Checks one product whose last check never ended. It comes last and alone, so that it can take
  /// no other with it.
  private func checkSuspect(
    among due: DueChecks,
    with batch: any ScraperBatch
  ) async throws -> Event? {
    if let claim = try await due.claim(1, from: .suspects, in: db).first {
      return try await check(claim, in: CheckGroup(batch: batch))
    }
    guard let wait = try await due.secondsUntilNextTurn(for: .suspects) else { return nil }
    try await Self.pause(wait)
    return .tick
  }

  private static func pause(_ seconds: Double) async throws {
    try await Poller.sleep(for: .seconds(min(max(seconds, 0.01), 1)))
  }

  /// When the timer has run out, or was cancelled.
  private static func tick(of timer: Task<Void, any Error>) async -> Event {
    await withTaskCancellationHandler {
      _ = await timer.result
    } onCancel: {
      timer.cancel()
    }
    return .tick
  }

  private func check(_ claim: CheckClaim, in group: CheckGroup) async throws -> Event {
    let outcome = try await countingFaults(of: claim) {
      try await checker.check(claim, in: group)
    }
    return .checked(shop: claim.budget, outcome)
  }

  /// When their common transaction fails, each is recorded alone, which shows the one at fault.
  private func store(_ checks: [UnchangedCheck]) async throws -> [CheckOutcome] {
    var stored = Set<Product.ID>()
    await checker.context.log.attempt("Storing unchanged checks together") {
      // If the database loses these in a crash, the checks are only made again.
      stored = try await db.quickTransaction { try await checker.storeTogether(checks, in: $0) }
    }
    return try await withThrowingTaskGroup(of: CheckOutcome?.self) { group in
      var outcomes: [CheckOutcome?] = []
      for check in checks {
        if stored.contains(check.claim.product.id) {
          outcomes.append(check.outcome)
        } else {
          group.addTask {
            try await countingFaults(of: check.claim) { try await checker.recordAlone(check) }
          }
        }
      }
      for try await outcome in group { outcomes.append(outcome) }
      return outcomes.compactMap(\.self)
    }
  }

  /// A fault of one check is its outcome, and does not end the run.
  private func countingFaults(
    of claim: CheckClaim,
    in work: () async throws -> CheckOutcome?
  ) async throws -> CheckOutcome? {
    do {
      return try await work()
    } catch  where !Task.isCancelled && (error as? DatabaseError)?.isUnavailable != true {
      checker.context.log.error(
        "A check could not be stored",
        ["product": claim.product.id, "error": "\(error)"]
      )
      return CheckOutcome(status: .error)
    }
  }

  private func begin(all: Bool) async throws -> UUID {
    try await db.transaction { tx in
      if all {
        try await tx.lock("update all")
        try await tx.execute(
          """
          UPDATE product_check SET next_check_at = \(now), asked_by = 'operator'
          WHERE next_check_at > \(now) AND next_check_at < 'infinity'
            AND cause IS DISTINCT FROM \(CheckFailure.parkedCause) AND NOT EXISTS (
            SELECT FROM update_run
            WHERE checks_all AND finished_at IS NULL AND NOT claim_is_free(claimant, 'infinity'))
          """
        )
      }
      return try await tx.one(
        """
        INSERT INTO update_run (id, claimant, checks_all, started_at)
        VALUES (gen_random_uuid(), \(checker.context.processSession.claimant()), \(all), \(now))
        RETURNING id
        """
      )
    }
  }

  private func dueCount() async throws -> Int {
    try await db.one("SELECT count(*) FROM product_check WHERE next_check_at <= \(now)")
  }
}
