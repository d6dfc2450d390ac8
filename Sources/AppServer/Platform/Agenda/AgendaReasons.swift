import API

extension ProblemReason {
  static let noSuchCalendar = Self("no-such-calendar", "There is no such calendar.")

  static func spanTooLong(limit: Int) -> Self {
    Self("span-too-long", "Choose {limit} days at most.", ["limit": limit])
  }
}
