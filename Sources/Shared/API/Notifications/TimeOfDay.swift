import Money

/// What a wall clock shows. In JSON: `HH:MM`.
public struct TimeOfDay: Payload, Hashable, LosslessStringConvertible, SchemaDescribing {
  public let minutesSinceMidnight: Int

  /// Wraps around midnight.
  public init(minutesSinceMidnight minutes: Int) {
    minutesSinceMidnight = (minutes % 1440 + 1440) % 1440
  }

  public init?(_ text: String) {
    var digits = DigitReader(text)
    guard let hour = digits.number(length: 2), hour < 24, digits.skip(anyOf: ":") != nil,
      let minute = digits.number(length: 2), minute < 60, digits.isAtEnd
    else { return nil }
    minutesSinceMidnight = hour * 60 + minute
  }

  public var description: String {
    "\((minutesSinceMidnight / 60).padded(to: 2)):\((minutesSinceMidnight % 60).padded(to: 2))"
  }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "a time written HH:MM")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }

  public static var schema: JSONValue {
    ["type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"]
  }
  public static func sample() -> TimeOfDay { TimeOfDay(minutesSinceMidnight: 0) }
}
