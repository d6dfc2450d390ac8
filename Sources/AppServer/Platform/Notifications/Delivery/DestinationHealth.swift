import Database
import Localization
import Runtime
import Service

/// Notes how an attempt went, where the user can see it.
struct DestinationHealth: Sendable {
  let context: Context

  /// A dead device is forgotten. A dead channel is disabled, and keeps the reason.
  func record(
    _ outcome: DeliveryOutcome,
    at destination: Destination,
    in tx: Transaction
  ) async throws {
    let now = context.clock.now
    let change: SQL
    switch outcome {
    case .delivered:
      change = "last_delivered_at = \(now), failure = NULL, failed_at = NULL"
      try await tx.execute(
        """
        UPDATE delivery SET attempts = 0, retry_at = NULL
        WHERE destination = \(destination.key.destination) AND attempts > 0
        """
      )
    case .gone where destination.deviceID != nil:
      try await tx.execute("DELETE FROM push_device WHERE id = \(destination.deviceID)")
      return
    case .gone(let reason):
      change =
        "enabled = false, failure = \(reason.text(in: destination.locale)), failed_at = \(now)"
    case .retry(let reason, _), .rejected(let reason):
      change = "failure = \(reason.text(in: destination.locale)), failed_at = \(now)"
    }
    try await tx.execute("UPDATE channel SET \(change) WHERE id = \(destination.channelID)")
  }
}
