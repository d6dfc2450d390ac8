import API
import Accounts
import Database
import Money
import Rates
import Runtime
import Service

/// What a user, or their household, paid in a module.
public protocol SpendingSource: Sendable {
  /// In any order, with titles in `user.language` and days in `user.zone`.
  func lines(for user: User, on days: ClosedRange<Day>) async throws -> [SpendingLine]
}

/// Adds up the modules' spending by month. It stores none of it.
public struct Spending: Sendable {
  private static let monthsShown = 12
  private static let linesShown = 500

  private let context: Context
  private let rates: Rates
  private let sources = ModuleParts<any SpendingSource>()

  public init(context: Context, registry: Registry, rates: Rates) {
    self.context = context
    self.rates = rates
    addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    routes.on(SpendingRoutes.get) { call in
      try await report(call.input, for: context.db.user(call.user))
    }
  }

  /// Call it as the module is put together, if it is switched on.
  public func add(_ source: any SpendingSource, of module: Feature) {
    sources.add(source, of: module)
  }

  private func report(_ query: SpendingQuery, for user: User) async throws -> SpendingReport {
    let today = Day(context.clock.now, in: user.zone)
    let lastMonth = try (query.month ?? today).checked("month", in: Day(daysSince1970: 0)...today)
      .firstOfMonth
    let firstMonth = lastMonth.adding(months: 1 - Self.monthsShown)
    let days = firstMonth...min(today, lastMonth.adding(months: 1).advanced(by: -1))
    var lines: [SpendingLine] = []
    for (_, source) in sources.shown(to: user, wanted: query.modules) {
      lines += try await source.lines(for: user, on: days)
    }

    let byMonth = Dictionary(grouping: lines, by: \.date.firstOfMonth)
    var converter = SpendConverter(
      rates: try await rates.current(in: context.db),
      currency: user.homeCurrency
    )
    let months = (0..<Self.monthsShown).map { index in
      let firstDay = firstMonth.adding(months: index)
      let byKind = Dictionary(grouping: byMonth[firstDay] ?? [], by: \.kind)
      let parts = SpendingLine.Kind.knownCases.compactMap { kind in
        byKind[kind].map { SpendingPart(kind: kind, amount: converter.sum($0.map(\.amount))) }
      }
      let total = converter.sum(parts.filter { $0.kind != .waste }.map(\.amount))
      return SpendingMonth(firstDay: firstDay, total: total, parts: parts)
    }
    let newestFirst = (byMonth[lastMonth] ?? []).sorted {
      ($1.date, $0.title) < ($0.date, $1.title)
    }
    return SpendingReport(
      months: months,
      lines: Array(newestFirst.prefix(Self.linesShown)),
      unconverted: converter.unconverted.sorted()
    )
  }
}
