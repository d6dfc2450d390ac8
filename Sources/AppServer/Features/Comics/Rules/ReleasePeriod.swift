import API

extension ComicReleaseQuery.Period {
  func days(around today: Day) -> ClosedRange<Day> {
    let monday = today.advanced(by: 1 - today.weekday)
    return switch self {
    case .thisWeek: monday...monday.advanced(by: 6)
    case .nextWeek: monday.advanced(by: 7)...monday.advanced(by: 13)
    case .thisMonth: today.firstOfMonth...today.firstOfMonth.adding(months: 1).advanced(by: -1)
    }
  }
}
