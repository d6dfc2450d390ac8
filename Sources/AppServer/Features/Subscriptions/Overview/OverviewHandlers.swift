import API
import Database
import Money
import Rates
import Runtime
import Service

/// The sums, the charts and the calendar.
struct OverviewHandlers: Sendable {
  private struct Charged: Decodable {
    let subscriptionID: Subscription.ID
    let amount: Money
  }

  private static let mostCalendarDays = 367
  private static let nextRenewalsShown = 8

  let context: Context
  let billing: Billing
  let rates: Rates
  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionOverviewRoutes.get) { call in try await overview(for: call.user) }
    routes.perform(SubscriptionOverviewRoutes.setBudget) { call in
      try await Budgets.set(call.input.monthly, for: call.user, in: db)
    }
    routes.on(SubscriptionOverviewRoutes.calendar) { call in
      let (records, views) = try await subscriptions(of: call.user)
      let days = try call.input.days(today: views.today)
      guard days.count <= Self.mostCalendarDays else {
        throw Problem.invalid("to", "must be at most a year after from", .longerThanAYear)
      }
      let renewals = try records.flatMap { record in
        try record.schedule.charges(from: days.lowerBound, through: days.upperBound).map {
          try views.calendarEntry($0, of: record)
        }
      }
      return try call.page.slice(of: renewals.sortedByDate)
    }
  }

  private func subscriptions(
    of user: User.ID
  ) async throws -> ([SubscriptionRecord], SubscriptionViews) {
    let records = try await SubscriptionRecord.all(
      where: SubscriptionRecord.involving(user),
      in: db
    )
    return (
      records, try await SubscriptionViews(of: records, for: user, now: context.clock.now, in: db)
    )
  }

  private func overview(for user: User.ID) async throws -> SubscriptionOverview {
    try await billing.catchUp(for: user)
    let (records, views) = try await subscriptions(of: user)
    let today = views.today
    var converter = SpendConverter(
      rates: try await rates.current(in: db),
      currency: views.user.homeCurrency
    )
    let figures = Dictionary(
      uniqueKeysWithValues: records.map { ($0.id, $0.figures(for: user, on: today)) }
    )
    func spend(
      on records: [SubscriptionRecord],
      _ figure: (SubscriptionFigures) -> SubscriptionSpend
    ) -> SubscriptionSpend {
      let each = records.compactMap { figures[$0.id] }.map(figure)
      return SubscriptionSpend(
        share: converter.sum(each.map(\.share)),
        total: converter.sum(each.map(\.total))
      )
    }

    let running = records.filter { $0.schedule.isRunning(on: today) }
    // A friend's category and one's own of the same name are one slice.
    let groups = try Dictionary(grouping: running) { try views.category(of: $0).name.lowercased() }
    let categories = try groups.values.map { group in
      SubscriptionCategorySpend(
        category: try views.category(of: group.first { $0.ownerID == user } ?? group[0]),
        count: group.count,
        monthly: spend(on: group, \.monthly)
      )
    }
    let next = try records.compactMap { record in
      try record.schedule.nextCharge(from: today).map { try views.calendarEntry($0, of: record) }
    }
    let monthly = spend(on: running, \.monthly)
    let yearly = spend(on: running, \.yearly)
    let lifetime = try await lifetime(of: records, for: user, today: today, converter: &converter)
    let budget = try await Budgets.monthly(of: user, in: db).map { converter.sum([$0]) }
    var overview = SubscriptionOverview(
      count: running.count,
      monthly: monthly,
      yearly: yearly,
      lifetime: lifetime,
      categories: categories.sorted(by: Self.isDearer),
      nextRenewals: Array(next.sortedByDate.prefix(Self.nextRenewalsShown)),
      unconverted: converter.unconverted.sorted()
    )
    if let budget, budget.amount > .zero {
      overview.budget = budget
      overview.budgetLeft = Money(budget.amount - monthly.share.amount, budget.currency)
    }
    return overview
  }

  private static func isDearer(
    _ one: SubscriptionCategorySpend,
    than other: SubscriptionCategorySpend
  ) -> Bool {
    let cost = one.monthly.share.amount
    let otherCost = other.monthly.share.amount
    guard cost == otherCost else { return cost > otherCost }
    return one.category.name < other.category.name
  }

  /// The ledger says who bore what, because members come and go.
  private func lifetime(
    of records: [SubscriptionRecord],
    for user: User.ID,
    today: Day,
    converter: inout SpendConverter
  ) async throws -> SubscriptionSpend {
    let charged: [Charged] = try await db.rows(
      """
      SELECT subscription_id, least(sum(amount), \(Amount.largest)) AS amount, currency
      FROM ledger_entry
      WHERE subscription_id = ANY(\(records.map(\.id))) AND \(user) IN (payer_id, other_id)
      GROUP BY subscription_id, currency
      """
    )
    var shares = [Money]()
    var totals = [Money]()
    for record in records {
      let costs = record.schedule.lifetimeCost(through: today)
      let inLedger = charged.filter { $0.subscriptionID == record.id }.map(\.amount)
      let rest = costs.map { $0.remainder(after: inLedger) }
      totals += costs
      shares += record.ownerID == user ? rest : inLedger
    }
    return SubscriptionSpend(share: converter.sum(shares), total: converter.sum(totals))
  }
}

extension [CalendarRenewal] {
  fileprivate var sortedByDate: Self {
    sorted { one, other in (one.date, one.name) < (other.date, other.name) }
  }
}
