import API
import Money
import Service

extension BillingSchedule {
  static let acceptedDays = Day(daysSince1970: 0)...Day(daysSince1970: 0).adding(months: 12 * 230)

  static let mostPriceChanges = 200
  private static let mostPauses = 100

  /// `firstOpenDay` is when a new cost starts unless the update names a day.
  mutating func apply(_ update: SubscriptionUpdate, firstOpenDay: Day) throws {
    startDate = update.startDate ?? startDate
    if let new = update.initialCost { cost = try new.checkedCost("initialCost") }
    priceChanges = (update.priceChanges ?? priceChanges).sorted { $0.from < $1.from }
    pauses = update.pauses ?? pauses
    if let new = update.trialEnd { trialEnd = new.value }
    if let new = update.endDate { endDate = new.value }
    if let new = update.notice { notice = new.value }

    let from = try (update.costFrom ?? firstOpenDay).checked("costFrom", in: Self.acceptedDays)
    let newCost = try update.cost?.checkedCost("cost") ?? cost(on: from)
    var newPeriod = try update.period?.checked("period")
    if newPeriod == period(on: from) { newPeriod = nil }

    // A period that is given without a later day corrects a mistake, and is no change of plan.
    let isFromTheStart = from <= firstCharge
    if let corrected = newPeriod, update.costFrom == nil || isFromTheStart {
      correctPeriod(on: from, to: corrected)
      newPeriod = nil
    }
    guard newCost != cost(on: from) || newPeriod != nil else { return }
    if isFromTheStart {
      period = period(on: from)
      cost = newCost
      priceChanges = priceChanges.filter { $0.from > firstCharge }
    } else {
      addPriceChange(on: from, cost: newCost, period: newPeriod)
    }
  }

  private mutating func correctPeriod(on day: Day, to corrected: SubscriptionPeriod) {
    let day = max(day, firstCharge)
    if let index = priceChanges.lastIndex(where: { $0.from <= day && $0.period != nil }) {
      priceChanges[index].period = corrected
    } else {
      period = corrected
    }
  }

  /// It replaces a change of the same day, whose period it keeps unless it has its own.
  private mutating func addPriceChange(on day: Day, cost: Money, period: SubscriptionPeriod?) {
    let earlier = priceChanges.filter { $0.from < day }
    let replaced = priceChanges.first { $0.from == day }
    let later = priceChanges.filter { $0.from > day }
    let change = SubscriptionPriceChange(from: day, cost: cost, period: period ?? replaced?.period)
    priceChanges = earlier + [change] + later
  }

  func checked() throws -> BillingSchedule {
    var result = self
    result.cost = try cost.checkedCost("cost")
    result.period = try period.checked("period")
    result.notice = try notice?.checked("notice")
    if let notice, !notice.recurs {
      throw Problem.invalid("notice.unit", "must be day, week, month or year", .invalidNoticeUnit)
    }
    _ = try startDate.checked("startDate", in: Self.acceptedDays)
    _ = try trialEnd?.checked("trialEnd", in: startDate...Self.acceptedDays.upperBound)
    _ = try endDate?.checked("endDate", in: startDate...Self.acceptedDays.upperBound)

    result.priceChanges = try checkedPriceChanges()
    result.pauses = try checkedPauses()
    return result
  }

  private static func check(count: Int, of field: String, atMost limit: Int) throws {
    guard count > limit else { return }
    throw Problem.invalid(field, "may have \(limit) entries at most", .tooManyEntries(limit: limit))
  }

  private func checkedPriceChanges() throws -> [SubscriptionPriceChange] {
    try Self.check(count: priceChanges.count, of: "priceChanges", atMost: Self.mostPriceChanges)
    guard Set(priceChanges.map(\.from)).count == priceChanges.count else {
      throw Problem.invalid(
        "priceChanges",
        "must each have a different date",
        .priceChangesOnOneDay
      )
    }
    let changes = try priceChanges.enumerated().map { index, change in
      let field = "priceChanges[\(index)]"
      return try SubscriptionPriceChange(
        from: change.from.checked("\(field).from", in: Self.acceptedDays),
        cost: change.cost.checkedCost("\(field).cost"),
        period: change.period?.checked("\(field).period")
      )
    }
    return changes.sorted { $0.from < $1.from }
  }

  /// Without those that last no day.
  private func checkedPauses() throws -> [SubscriptionPause] {
    try Self.check(count: pauses.count, of: "pauses", atMost: Self.mostPauses)
    for (index, pause) in pauses.enumerated() {
      _ = try pause.from.checked("pauses[\(index)].from", in: Self.acceptedDays)
      _ = try pause.until?.checked(
        "pauses[\(index)].until",
        in: pause.from...Self.acceptedDays.upperBound
      )
    }
    let lasting = pauses.filter { $0.from != $0.until }
    return lasting.sorted { $0.from < $1.from }
  }
}
