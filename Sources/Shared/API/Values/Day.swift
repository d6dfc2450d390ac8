import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A day of the Gregorian calendar, in no time zone. In JSON: `YYYY-MM-DD`.
public struct Day: Sendable, Hashable, Strideable {
  public let daysSince1970: Int

  public init(daysSince1970: Int) {
    self.daysSince1970 = daysSince1970
  }

  /// Nil for a day that does not exist, or outside the years 1 to 9999.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month),
      (1...Self.length(ofMonth: month, in: year)).contains(day)
    else { return nil }
    daysSince1970 = Self.firstDay(ofMonth: month, in: year) + day - 1
  }

  /// The day that a wall calendar in `zone` shows at `instant`.
  public init(_ instant: Date, in zone: TimeZone) {
    let local = instant.timeIntervalSince1970 + Double(zone.secondsFromGMT(for: instant))
    daysSince1970 = Int((local / Double(Self.seconds)).rounded(.down))
  }

  public var year: Int { parts.year }
  public var month: Int { parts.month }
  public var day: Int { parts.day }
  public var firstOfMonth: Day { advanced(by: 1 - day) }

  /// 1 for Monday to 7 for Sunday.
  public var weekday: Int { ((daysSince1970 + 3) % 7 + 7) % 7 + 1 }

  /// The first instant of this day in `zone`.
  public func start(in zone: TimeZone) -> Date {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = zone
    let noon = Date(timeIntervalSince1970: (Double(daysSince1970) + 0.5) * Double(Self.seconds))
    return calendar.startOfDay(for: noon - Double(zone.secondsFromGMT(for: noon)))
  }

  /// The same day of another month, or that month's last day where it is shorter.
  public func adding(months: Int) -> Day {
    let (year, month, day) = parts
    let index = max(12, year * 12 + month - 1 + months)
    let newYear = index / 12
    let newMonth = index % 12 + 1
    let newDay = min(day, Self.length(ofMonth: newMonth, in: newYear))
    return Day(daysSince1970: Self.firstDay(ofMonth: newMonth, in: newYear) + newDay - 1)
  }

  public func advanced(by days: Int) -> Day { Day(daysSince1970: daysSince1970 + days) }
  public func distance(to other: Day) -> Int { other.daysSince1970 - daysSince1970 }

  public static func length(ofMonth month: Int, in year: Int) -> Int {
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    return switch month {
    case 2: isLeap ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }

  private static func firstDay(ofMonth month: Int, in year: Int) -> Int {
    let past = year - 1
    let newYear = past * 365 + past / 4 - past / 100 + past / 400 - 719_162
    return (1..<month).reduce(newYear) { $0 + length(ofMonth: $1, in: year) }
  }

  var parts: (year: Int, month: Int, day: Int) {
    var year = 1971 + Int(Double(daysSince1970) / 365.2425)
    while Self.firstDay(ofMonth: 1, in: year) > daysSince1970 { year -= 1 }
    var month = 1
    var day = daysSince1970 - Self.firstDay(ofMonth: 1, in: year) + 1
    while day > Self.length(ofMonth: month, in: year) {
      day -= Self.length(ofMonth: month, in: year)
      month += 1
    }
    return (year, month, day)
  }
}

extension Day: LosslessStringConvertible, Codable {
  public init?(_ text: String) {
    var digits = DigitReader(text)
    guard let day = digits.day(), digits.isAtEnd else { return nil }
    self = day
  }

  public var description: String {
    let (year, month, day) = parts
    return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
  }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "a real date written YYYY-MM-DD")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}

extension Day {
  /// The length of a day in UTC.
  static let seconds = 24 * 60 * 60
}
