import API
import Database
import Foundation
import Runtime
import Service

/// Counts a user's trackings by state, and picks those that are worth a look.
struct DealFinder: Sendable {
  static let usualPeriod: TimeInterval = .days(7)
  private static let shownOfEach = 4
  /// In the order of the home screen, each with what comes first in it.
  private static let groups: [(state: TrackingState, order: SQL)] = [
    (.targetMet, "of_threshold"), (.dropped, "dropped_to"), (.restocked, "restocked_at DESC"),
    (.nearLowest, "of_lowest"), (.needsAttention, "created_at DESC"),
  ]

  private struct Found: Decodable {
    let state: TrackingState
    let total: Int
    let firstFew: [Product.ID]
  }

  let context: Context
  let list: TrackedList

  func addRoutes(to routes: Router) {
    routes.on(TrackingRoutes.deals) { call in
      try await deals(of: call.user, since: call.input.since)
    }
    routes.on(TrackingRoutes.overview) { call in try await overview(of: call.user) }
  }

  private var usualStart: Date { context.clock.now - Self.usualPeriod }

  private func deals(of user: User.ID, since: Date?) async throws -> Deals {
    func condition(_ state: TrackingState) -> SQL {
      // A return to stock stays news for a week, however often the user looks.
      guard state == .dropped, let since else { return state.condition(since: usualStart) }
      return state.condition(since: since)
    }
    let selections = Self.groups.map { state, order -> SQL in
      """
      SELECT \(state.rawValue) AS state,
        (SELECT count(*) FROM notable WHERE \(condition(state))) AS total,
        ARRAY(
          SELECT product_id FROM notable WHERE \(condition(state))
          ORDER BY \(order), product_id LIMIT \(Self.shownOfEach)) AS first_few
      """
    }
    let found: [Found] = try await context.db.rows(
      """
      WITH notable AS MATERIALIZED (
        SELECT product_id, created_at, paused, status, is_doubted, dropped_to, of_threshold,
          of_lowest, changed_at, is_met, is_sold_out, restocked_at
        FROM standing
        WHERE user_id = \(user)
          AND (\(Self.groups.map { condition($0.state) }.joined(separator: " OR "))))
      \(selections.joined(separator: " UNION ALL "))
      """
    )
    let trackings = try await list.trackings(of: found.flatMap(\.firstFew), by: user)
    return Deals(
      groups: found.filter { $0.total > 0 }.map { group in
        Deals.Group(
          state: group.state.rawValue,
          total: group.total,
          items: group.firstFew.compactMap { trackings[$0] }
        )
      }
    )
  }

  /// Each state is counted apart, so that it reads only its own partial index.
  private func overview(of user: User.ID) async throws -> TrackingOverview {
    let counts = TrackingState.allCases.map { state -> SQL in
      let condition = state.condition(since: usualStart)
      return
        """
        \(state.rawValue), (SELECT count(*) FROM standing WHERE user_id = \(user) AND \(condition))
        """
    }
    let states: [String: Int] = try await context.db.one(
      "SELECT jsonb_build_object(\(counts.joined(separator: ", ")))"
    )
    let shops: [TagCount] = try await context.db.rows(
      """
      SELECT shop AS name, count(*) FROM standing WHERE user_id = \(user) GROUP BY shop
      ORDER BY count(*) DESC, shop
      """
    )
    return TrackingOverview(total: shops.map(\.count).reduce(0, +), states: states, shops: shops)
  }
}
