import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// Starting, changing and ending trackings.
struct TrackingHandlers: Sendable {
  private static let checkPatience = Duration.seconds(9)

  let context: Context
  let catalogue: Catalogue
  let throttle: Throttle
  let list: TrackedList

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(TrackingRoutes.list) { call in
      try await list.page(call.input, of: call.user, page: call.page)
    }
    routes.on(TrackingRoutes.get) { call in try await list.tracking(of: call.path, by: call.user) }
    routes.on(TrackingRoutes.tags) { call in try await call.page.slice(of: list.tags(of: call.user))
    }
    routes.on(TrackingRoutes.check) { call in try await checkNow(call) }
    routes.perform(TrackingRoutes.delete) { call in
      try await db.transaction { tx in
        try await catalogue.lock(call.path, seenBy: call.user, in: tx).endTracking(of: call.user)
      }
    }
    routes.on(TrackingRoutes.save) { call in
      let isNew = try await db.transaction { tx in
        try await catalogue.lock(call.path, seenBy: call.user, in: tx).track(
          call.input,
          for: call.user
        )
      }
      if isNew { call.reply.setStatus(201) }
      return try await list.tracking(of: call.path, by: call.user)
    }
    routes.on(TrackingRoutes.preferences) { call in
      try await PricePreferences(of: call.user, in: db)
    }
    routes.on(TrackingRoutes.updatePreferences) { call in
      try await call.input.store(for: call.user, in: db)
      return try await PricePreferences(of: call.user, in: db)
    }
  }

  private func checkNow(_ call: Call<Product.ID, Empty>) async throws -> Tracking {
    let user = try call.user
    let product = try await list.tracking(of: call.path, by: user).id
    try await throttle.spend(.checksOnRequest, of: user)
    try await db.transaction { tx in
      try await CheckClaims.request(product, now: context.clock.now, in: tx)
    }
    let deadline = ContinuousClock.now + Self.checkPatience
    let isWaiting: SQL =
      """
      SELECT EXISTS (SELECT FROM product_check WHERE product_id = \(product) AND asked_by = 'user')
      """
    while try await db.one(isWaiting) {
      guard .now < deadline else {
        call.reply.setStatus(202)
        break
      }
      try await Task.sleep(for: .milliseconds(50))
    }
    return try await list.tracking(of: product, by: user)
  }
}
