import API
import Crypto
import Database
import Foundation
import Runtime
import Service

/// How often someone may do something. Each target declares its own in one file.
public struct Allowance: Sendable {
  public enum Window: Double, Sendable {
    case quarterHour = 900
    case hour = 3600
    case day = 86400
  }

  let activity: String
  let limit: Int
  let window: Window

  /// `activity` completes "Too many …".
  public init(_ activity: String, limit: Int, per window: Window) {
    self.activity = activity
    self.limit = limit
    self.window = window
  }

  /// It is hashed, so that the table does not list the addresses that people mistyped. Two limits
  /// on one activity count apart.
  fileprivate func key(of subject: some CustomStringConvertible) -> Data {
    Data(SHA256.digest("\(activity)\n\(subject)\n\(limit) \(window)".utf8))
  }
}

/// Counts in PostgreSQL, so that a limit holds across all servers. `MAGPIE_RATE_LIMIT=off` lifts
/// it.
public struct Throttle: Sendable {
  private struct Count: Decodable {
    let used: Int
    let resetsAt: Date
  }

  let context: Context

  /// Throws a 429 once the allowance is used up. Call it outside a transaction.
  public func spend(
    _ allowance: Allowance,
    of subject: some CustomStringConvertible,
    amount: Int = 1
  ) async throws {
    guard context.settings.limitsRequests else { return }
    let count = try await context.db.bookkeeping {
      try await add(amount, to: allowance, of: subject, in: context.db)
    }
    guard count.used > allowance.limit else { return }
    try await refund(allowance, to: subject, amount: amount)

    let wait = max(1, count.resetsAt.timeIntervalSince(context.clock.now))
    let minutes = Int((wait / .minutes(1)).rounded(.up))
    throw Problem.tooManyRequests(
      .allowanceUsedUp(minutes: minutes),
      detail: "Too many \(allowance.activity). Try again in \(minutes) min.",
      retryAfter: Int(wait.rounded(.up))
    )
  }

  /// Counts one more as part of `tx`. False once the allowance is used up.
  public func hasRoom(
    in allowance: Allowance,
    of subject: some CustomStringConvertible,
    _ tx: Transaction
  ) async throws -> Bool {
    guard context.settings.limitsRequests else { return true }
    return try await add(1, to: allowance, of: subject, in: tx).used <= allowance.limit
  }

  func refund(
    _ allowance: Allowance,
    to subject: some CustomStringConvertible,
    amount: Int = 1
  ) async throws {
    guard context.settings.limitsRequests else { return }
    _ = try await context.db.bookkeeping {
      try await context.db.execute(
        """
        UPDATE throttle SET used = greatest(0, used - \(amount))
        WHERE key_hash = \(allowance.key(of: subject))
        """
      )
    }
  }

  private func add(
    _ amount: Int,
    to allowance: Allowance,
    of subject: some CustomStringConvertible,
    in db: some SQLRunner
  ) async throws -> Count {
    let now = context.clock.now
    return try await db.one(
      """
      INSERT INTO throttle AS old (key_hash, used, resets_at)
      VALUES (\(allowance.key(of: subject)), \(amount), \(now + allowance.window.rawValue))
      ON CONFLICT (key_hash) DO UPDATE SET
        used = excluded.used + CASE WHEN old.resets_at > \(now) THEN old.used ELSE 0 END,
        resets_at = CASE WHEN old.resets_at > \(now) THEN old.resets_at ELSE excluded.resets_at END
      RETURNING used, resets_at
      """
    )
  }
}

extension Call {
  /// The caller's address, as the subject of an allowance.
  public var clientNetwork: String { throttledNetwork(of: clientAddress) }
}

/// One IPv6 customer has a whole /64.
func throttledNetwork(of address: String) -> String {
  var parsed = in6_addr()
  guard !address.contains("."), inet_pton(AF_INET6, address, &parsed) == 1 else { return address }
  return withUnsafeBytes(of: parsed) { Array($0.prefix(8)).hex }
}
