import API
import Accounts
import Foundation
import Runtime
import Service

extension Context {
  /// Runs `work` for each user whose clock has reached `start` today. One user's failure is logged
  /// under `activity`, and ends nothing for the others. A sweep runs many times a day, so `work`
  /// has to remember what it has sent.
  public func dailySweep(
    _ activity: String,
    over ids: some Sequence<User.ID>,
    from start: (User.ID) -> TimeOfDay? = { _ in .reminders },
    run work: (User, _ today: Day) async throws -> Void
  ) async throws {
    let now = clock.now
    for user in try await db.users(Array(ids)).values {
      guard let start = start(user.id), user.zone.hasReached(start, at: now) else { continue }
      await log.attempt(activity) { try await work(user, Day(now, in: user.zone)) }
    }
  }
}
