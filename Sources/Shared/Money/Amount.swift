/// An exact decimal number with up to twelve whole digits and six decimals. `2879.2` and `2879.20`
/// are equal.
public struct Amount: Sendable, Hashable, Comparable, AdditiveArithmetic {
  public static let zero = Amount(millionths: 0)
  public static let maximumDecimals = 6
  /// In millionths: the smallest number with thirteen whole digits.
  private static let bound: Int64 = 1_000_000_000_000_000_000
  private static let unit: Int64 = 1_000_000

  public let millionths: Int64

  /// Stops at the largest amount, as sums and differences do, so that arithmetic on shops' numbers
  /// never traps.
  public init(millionths: Int64) {
    self.millionths = min(max(millionths, 1 - Self.bound), Self.bound - 1)
  }

  /// `Amount(units: 1299, decimals: 2)` is 12.99. Nil when the number is out of range.
  public init?(units: Int64, decimals: Int) {
    guard (0...Self.maximumDecimals).contains(decimals) else { return nil }
    let (scaled, overflow) = units.multipliedReportingOverflow(by: Self.step(decimals: decimals))
    guard !overflow else { return nil }
    self.init(checking: scaled)
  }

  /// Reads plain decimal notation only, such as `-12.50`: no grouping, exponent or symbol.
  public init?(bytes: some Collection<UInt8>) {
    let isNegative = bytes.first == UInt8(ascii: "-")
    let number = bytes.dropFirst(isNegative ? 1 : 0)
    let whole = number.prefix { $0 != UInt8(ascii: ".") }
    let hasPoint = whole.endIndex != number.endIndex
    let decimals = number[whole.endIndex...].dropFirst()
    if whole.isEmpty || (hasPoint && decimals.isEmpty) { return nil }

    var total: Int64 = 0
    for byte in whole {
      guard let digit = Self.digit(byte), total < Self.bound / 10 else { return nil }
      total = total * 10 + digit * Self.unit
    }
    var placeValue = Self.unit
    for byte in decimals {
      placeValue /= 10
      // Past the sixth decimal, only zeros lose nothing.
      guard let digit = Self.digit(byte), placeValue > 0 || digit == 0 else { return nil }
      total += digit * placeValue
    }
    self.init(millionths: isNegative ? -total : total)
  }

  private static func digit(_ byte: UInt8) -> Int64? {
    let value = byte &- UInt8(ascii: "0")
    return value < 10 ? Int64(value) : nil
  }

  private init?(checking millionths: Int64) {
    guard millionths.magnitude < Self.bound else { return nil }
    self.init(millionths: millionths)
  }

  public var magnitude: Amount { Amount(millionths: abs(millionths)) }

  /// For scores and charts, never for money that is stored or compared.
  public var approximation: Double { Double(millionths) / Double(Self.unit) }

  /// The number with at least `minimumDecimals` decimals, and more only where they are not zero.
  public func text(minimumDecimals: Int) -> String {
    var fraction = abs(millionths) % Self.unit
    var decimals = Self.maximumDecimals
    while decimals > max(minimumDecimals, 0), fraction.isMultiple(of: 10) {
      fraction /= 10
      decimals -= 1
    }
    var text = millionths < 0 ? "-" : ""
    text += String(abs(millionths) / Self.unit)
    guard decimals > 0 else { return text }
    let digits = String(fraction)
    text += "."
    text += String(repeating: "0", count: decimals - digits.utf8.count)
    return text + digits
  }

  /// Rounds half away from zero, unless that would need a thirteenth whole digit.
  public func rounded(decimals: Int) -> Amount {
    let step = Self.step(decimals: decimals)
    let nudged = self + Amount(millionths: millionths.signum() * (step / 2))
    return Amount(millionths: nudged.millionths / step * step)
  }

  /// This amount times `numerator / denominator`, cut after six decimals. Nil when the result is
  /// out of range.
  public func scaled(by numerator: Int64, over denominator: Int64) -> Amount? {
    let product = millionths.magnitude.multipliedFullWidth(by: numerator.magnitude)
    guard product.high < denominator.magnitude,
      let quotient = Int64(exactly: denominator.magnitude.dividingFullWidth(product).quotient)
    else { return nil }
    return Amount(
      checking: quotient * millionths.signum() * numerator.signum() * denominator.signum()
    )
  }

  public static func < (left: Amount, right: Amount) -> Bool { left.millionths < right.millionths }
  public static func + (left: Amount, right: Amount) -> Amount {
    Amount(millionths: left.millionths + right.millionths)
  }
  public static func - (left: Amount, right: Amount) -> Amount {
    Amount(millionths: left.millionths - right.millionths)
  }

  private static func step(decimals: Int) -> Int64 {
    (0..<max(0, maximumDecimals - decimals)).reduce(1) { step, _ in step * 10 }
  }
}

extension Amount: LosslessStringConvertible, Codable {
  public init?(_ text: String) {
    self.init(bytes: text.utf8)
  }

  public var description: String { text(minimumDecimals: 0) }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "a decimal number as text, such as \"12.99\"")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}
