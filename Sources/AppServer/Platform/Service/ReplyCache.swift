import API
import Database
import Foundation
import Runtime
import Synchronization
import Wire

/// Shares one reply among equal requests for as long as no transaction has committed, so it is
/// never out of date.
final class ReplyCache: Sendable {
  private struct Key: Hashable {
    let path: [String]
    let query: [String: String]
    let caller: User.ID?
  }

  private struct Entry {
    let snapshot: String
    let madeAt: Date
    let body: Task<WireBody, any Error>
  }

  private static let mostEntries = 32
  /// For what depends on the time, such as an average.
  private static let lifetime: TimeInterval = 5

  private let context: Context
  private let snapshots: Lookups
  private let entries = Mutex<[Key: Entry]>([:])

  init(context: Context) {
    self.context = context
    snapshots = Lookups(in: context.db)
  }

  func body(
    for request: WireRequest,
    from caller: Caller?,
    make: @escaping @Sendable () async throws -> WireBody
  ) async throws -> WireBody {
    let snapshot: String = try await snapshots.one("SELECT pg_current_snapshot()::text")
    let now = context.clock.now
    let key = Key(path: request.path, query: request.query, caller: caller?.id)
    let body = entries.withLock { entries in
      if let known = entries[key], known.snapshot == snapshot,
        abs(now.timeIntervalSince(known.madeAt)) < Self.lifetime
      {
        return known.body
      }
      if entries.count >= Self.mostEntries { entries = [:] }
      // In a task of its own, so that the first caller's leaving fails no other.
      let body = Task { try await withDeadline(.seconds(request.deadline), make) }
      entries[key] = Entry(snapshot: snapshot, madeAt: now, body: body)
      return body
    }
    do {
      return try await body.value
    } catch {
      entries.withLock { $0[key] = nil }
      throw error
    }
  }
}
