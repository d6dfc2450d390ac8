import API
import Accounts
import Database
import Listings
import Money
import Rates
import Runtime
import Service

/// The routes that read and change subscriptions.
struct SubscriptionHandlers: Sendable {
  let context: Context
  let editor: SubscriptionEditor
  let rates: Rates
  let watch: PriceWatch
  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionRoutes.list) { call in
      try await list(call.input, page: call.page, for: call.user)
    }
    routes.on(SubscriptionRoutes.get) { call in
      try await show(to: call.user) { try await .visible(call.path, to: call.user, in: $0) }
    }
    routes.on(SubscriptionRoutes.create) { call in
      try await show(to: call.user) { try await editor.create(call.input, for: call.user, in: $0) }
    }
    routes.on(SubscriptionRoutes.update) { call in
      if let watched = call.input.watchedProductId?.value {
        try await watch.listings.requireTracked([watched], by: call.user, field: "watchedProductId")
      }
      return try await show(to: call.user) {
        try await editor.update(call.path, with: call.input, by: call.user, in: $0)
      }
    }
    routes.on(SubscriptionRoutes.setReminder) { call in
      try await show(to: call.user) {
        try await editor.setReminder(call.input.days, on: call.path, for: call.user, in: $0)
      }
    }
    routes.perform(SubscriptionRoutes.delete) { call in
      try await db.transaction { tx in try await editor.delete(call.path, by: call.user, in: tx) }
    }
    routes.perform(SubscriptionRoutes.leave) { call in
      try await db.transaction { tx in try await editor.leave(call.path, as: call.user, in: tx) }
    }
    routes.on(SubscriptionRoutes.renewals) { call in
      let user = try await db.user(call.user)
      let page = try call.page
      let record = try await SubscriptionRecord.visible(call.path, to: user.id, in: db)
      let days = try call.input.days(today: Day(context.clock.now, in: user.zone))
      var first = days.lowerBound
      if let lastShown = try page.after(Day.self) { first = max(first, lastShown.advanced(by: 1)) }
      let charges = record.schedule.charges(
        from: first,
        through: days.upperBound,
        limit: page.rowsToFetch
      )
      return try page.page(charges, key: \.date) { record.renewal($0, for: user.id) }
    }
    routes.on(SubscriptionRoutes.services) { call in
      var services: [WellKnownService] = []
      for category in BuiltInCategory.allCases {
        let id = try await Categories.id(of: category, in: db)
        services += KnownService.all.filter { $0.category == category }.map {
          WellKnownService(name: $0.name, categoryId: id)
        }
      }
      return try call.page.slice(
        of: services.sorted { $0.name.lowercased() < $1.name.lowercased() }
      )
    }
  }

  private func show(
    to user: User.ID,
    _ find: (Transaction) async throws -> SubscriptionRecord
  ) async throws -> Subscription {
    let (record, views) = try await db.transaction { tx in
      let record = try await find(tx)
      return (
        record, try await SubscriptionViews(of: [record], for: user, now: context.clock.now, in: tx)
      )
    }
    var shown = try views.subscription(record)
    shown.watch = try await watch.listing(of: record)
    return shown
  }

  private func list(
    _ query: SubscriptionQuery,
    page: PageRequest,
    for user: User.ID
  ) async throws -> Page<Subscription> {
    let conditions: [SQL?] = [
      SubscriptionRecord.involving(user),
      query.scope.map { "(owner_id = \(user)) = \($0 == .mine)" },
      query.categoryId.map { "category_id = \($0)" },
      TextSearch(query.q)?.resembles("folded(name)"),
    ]
    let records = try await SubscriptionRecord.all(
      where: conditions.compactMap(\.self).joined(separator: " AND "),
      in: db
    )
    let views = try await SubscriptionViews(of: records, for: user, now: context.clock.now, in: db)
    let today = views.today
    let rates = try await rates.current(in: db)
    func rank(_ record: SubscriptionRecord) -> Int64 {
      let schedule = record.schedule
      switch query.sort ?? .renewal {
      case .name: return 0
      case .renewal:
        guard let next = schedule.nextCharge(from: today) else { return .max }
        return Int64(next.date.daysSince1970)
      case .cost:
        let yearly = record.figures(for: user, on: today).yearly.share
        let comparable = rates.convert(yearly, to: views.user.homeCurrency) ?? yearly
        return -comparable.amount.millionths
      }
    }
    let ranked = records.map { record in
      (key: (rank(record), record.name.lowercased()), record: record)
    }
    let sorted = ranked.sorted { $0.key < $1.key }.map(\.record)
    let shown = try page.slice(of: Array(sorted.indices))
    let items = try shown.items.map { index in try views.subscription(sorted[index]) }
    return Page(items: items, next: shown.next)
  }
}
