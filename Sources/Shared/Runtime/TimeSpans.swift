import FoundationEssentials

extension TimeInterval {
  public static func minutes(_ count: Double) -> TimeInterval { count * 60 }
  public static func hours(_ count: Double) -> TimeInterval { .minutes(count * 60) }
  /// Of 24 hours each. Count calendar days with `Day`.
  public static func days(_ count: Double) -> TimeInterval { .hours(count * 24) }

  public static func minutes(_ count: Int) -> TimeInterval { .minutes(Double(count)) }
  public static func hours(_ count: Int) -> TimeInterval { .hours(Double(count)) }
  public static func days(_ count: Int) -> TimeInterval { .days(Double(count)) }

  public var inDays: Double { self / .days(1) }
}
