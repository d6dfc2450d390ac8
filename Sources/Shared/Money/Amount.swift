/// An exact decimal number with up to twelve whole digits and six decimals. `2879.2` and `2879.20` are equal.
public struct Amount: Sendable, Hashable, Comparable, AdditiveArithmetic {
  public static let zero = Amount(millionths: 0)
  public static let maximumDecimals = 6
  private static let maximumWholeDigits = 12
  private static let unit: Int64 = 1_000_000

  public let millionths: Int64

  public init(millionths: Int64) {
    self.millionths = millionths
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
    let parts = bytes.dropFirst(isNegative ? 1 : 0).split(
      separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    guard parts.count <= 2, parts.allSatisfy({ !$0.isEmpty && $0.allSatisfy { (48...57).contains($0) } }) else {
      return nil
    }
    let whole = parts[0].drop { $0 == 48 }
    guard whole.count <= Self.maximumWholeDigits else { return nil }
    var total = whole.reduce(Int64(0)) { $0 * 10 + Int64($1 - 48) } * Self.unit
    var place = Self.unit
    for digit in parts.dropFirst().joined() {
      place /= 10
      guard place > 0 || digit == 48 else { return nil }
      total += place * Int64(digit - 48)
    }
    self.init(millionths: isNegative ? -total : total)
  }

  private init?(checking millionths: Int64) {
    guard millionths.magnitude < 1_000_000_000_000_000_000 else { return nil }
    self.init(millionths: millionths)
  }

  public var magnitude: Amount { Amount(millionths: abs(millionths)) }

  /// For scores and charts, never for money that is stored or compared.
  public var approximation: Double { Double(millionths) / Double(Self.unit) }

  /// The number with at least `minimumDecimals` decimals, and more only where they are not zero.
  public func text(minimumDecimals: Int) -> String {
    let unit = UInt64(Self.unit)
    var decimals = String(millionths.magnitude % unit + unit).dropFirst()
    while decimals.count > minimumDecimals, decimals.last == "0" { decimals.removeLast() }
    return (millionths < 0 ? "-" : "") + String(millionths.magnitude / unit) + (decimals.isEmpty ? "" : ".\(decimals)")
  }

  /// Rounds half away from zero.
  public func rounded(decimals: Int) -> Amount {
    let step = Self.step(decimals: decimals)
    return Amount(millionths: (millionths + millionths.signum() * (step / 2)) / step * step)
  }

  /// This amount times `numerator / denominator`, cut after six decimals. Nil when the result is out of range.
  public func scaled(by numerator: Int64, over denominator: Int64) -> Amount? {
    let product = millionths.magnitude.multipliedFullWidth(by: numerator.magnitude)
    guard product.high < denominator.magnitude,
      let quotient = Int64(exactly: denominator.magnitude.dividingFullWidth(product).quotient)
    else { return nil }
    return Amount(checking: quotient * millionths.signum() * numerator.signum() * denominator.signum())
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
