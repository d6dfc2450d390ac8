import API
import Database
import Foundation
import Jobs
import Localization
import Runtime
import Service

/// Empties the outbox. Each destination has one job, which sends in order, so a slow one fills a
/// single slot. A row is removed only after its message was accepted: a crash in between repeats a
/// message, and never loses one.
struct DeliveryRun: Sendable {
  private struct Waiting: Decodable {
    let deliveryID: Int
    let item: InboxItem
    let attempts: Int
    let retryAt: Date?
  }

  /// A held message looks again this often, in case its user has moved to another time zone.
  private static let longestSleep = TimeInterval.hours(1)
  /// Behind the destinations that are already waiting, yet due even by a clock that is a little
  /// slow.
  private static let atOnce = -2.0

  let context: Context
  let outbox: Outbox
  let sender: MessageSender
  let health: DestinationHealth

  private var kindsThatSkipDigest: [String] {
    outbox.kinds.filter { $0.lifetime != nil }.map(\.name)
  }

  static func start(for keys: [Destination.Key], in db: some SQLRunner) async throws {
    let byLane = Dictionary(grouping: Set(keys), by: \.lane)
    for (lane, keys) in byLane.sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
      try await job(in: lane).enqueue(
        keys.map { (work: $0.destination, time: nil, key: $0.destination.uuidString) },
        owners: keys.map { $0.accountID?.description ?? "visitors" },
        in: db
      )
    }
  }

  /// After a change that may release what is being held.
  static func reconsider(for user: User.ID, in db: some SQLRunner) async throws {
    let keys: [Destination.Key] = try await db.rows(
      """
      SELECT DISTINCT destination, lane, account_id FROM delivery
      JOIN channel ON channel.id = channel_id WHERE account_id = \(user)
      """
    )
    try await start(for: keys, in: db)
  }

  private static func job(in lane: Destination.Lane) -> JobKind<UUID> {
    JobKind(
      "deliver-\(lane.rawValue)",
      concurrency: lane == .email ? 2 : 16,
      share: 4,
      attempts: 30
    )
  }

  func register(in jobs: JobHandlers) {
    for lane in Destination.Lane.allCases {
      jobs.handle(Self.job(in: lane)) { job in
        guard
          let destination = try await Destination.all(
            where: "destination = \(job.work)",
            in: context.db
          ).first,
          let pause = try await advance(destination)
        else { return }
        throw JobFailure.postponed(seconds: min(pause, Self.longestSleep))
      }
    }
  }

  /// Sends at most one message. Gives the seconds until there may be more to do, or nil when
  /// nothing waits.
  private func advance(_ destination: Destination) async throws -> Double? {
    let waiting = try await waiting(for: destination)
    guard let oldest = waiting.first else { return nil }
    let now = context.clock.now
    let isDigest = destination.digest == true && !kindsThatSkipDigest.contains(oldest.item.kind)
    let digestTime =
      isDigest ? destination.schedule.release(at: oldest.item.createdAt, asDigest: true) : now
    let release = destination.schedule.release(
      at: max(now, digestTime, oldest.retryAt ?? now),
      asDigest: false
    )
    guard release <= now else { return release.timeIntervalSince(now) }

    let batch = isDigest ? waiting : [oldest]
    var message = OutgoingMessage(
      batch.map(\.item),
      in: destination.locale,
      publicURL: context.settings.publicURL
    )
    let kind = outbox.kinds.first { $0.name == message.kind }
    if let lifetime = kind?.lifetime { message.lifetime = Int(lifetime) }
    let outcome = try await sender.carry(message, to: destination)
    try await context.db.transaction { tx in
      try await health.record(outcome, at: destination, in: tx)
      if case .retry(_, let requested) = outcome {
        try await hold(destination, attempts: oldest.attempts + 1, requested: requested, in: tx)
      } else {
        try await tx.execute("DELETE FROM delivery WHERE id = ANY(\(batch.map(\.deliveryID)))")
      }
    }
    let isFinished = outcome.isDelivered && waiting.count == batch.count && !isDigest
    return isFinished ? nil : Self.atOnce
  }

  private func waiting(for destination: Destination) async throws -> [Waiting] {
    // A device may have changed hands since the message was queued.
    let isWanted: SQL =
      """
      \(destination.enabled ?? true)
        AND (account_id IS NULL OR account_id IS NOT DISTINCT FROM \(destination.accountID))
      """
    let queue: SQL =
      "notification.id = notification_id AND destination = \(destination.key.destination)"
    return try await context.db.rows(
      """
      WITH dropped AS (DELETE FROM delivery USING notification WHERE \(queue) AND NOT (\(isWanted)))
      SELECT delivery.id AS delivery_id, attempts, retry_at, notification.id, kind, title, body,
        path, created_at, attachment, NULL AS subject_id, NULL AS read_at, NULL AS withdrawn_at
      FROM delivery, notification WHERE \(queue) AND \(isWanted)
      ORDER BY \(destination.digest == true) AND kind = ANY(\(kindsThatSkipDigest)) DESC,
        delivery.id
      LIMIT \(destination.digest == true ? 1000 : 2)
      """
    )
  }

  private func hold(
    _ destination: Destination,
    attempts: Int,
    requested: Double?,
    in tx: Transaction
  ) async throws {
    let now = context.clock.now
    let key = destination.key.destination
    let delay = RetrySchedule.delay(
      afterAttempt: attempts,
      requested: requested,
      jitter: .random(in: 0...1)
    )
    try await tx.execute(
      """
      UPDATE delivery SET attempts = \(attempts), retry_at = \(now + delay)
      WHERE destination = \(key)
      """
    )
    try await tx.execute(
      """
      DELETE FROM delivery USING notification
      WHERE notification.id = notification_id AND destination = \(key)
        AND created_at < \(now - RetrySchedule.patience)
      """
    )
  }
}
