/// An ISO 4217 currency.
public struct Currency: Sendable, Hashable, Comparable, LosslessStringConvertible {
  public static let euro = Currency(known: "EUR")

  public let code: String

  /// Takes a code in any letter case. Nil for anything that ISO 4217 does not list.
  public init?(_ code: String) {
    let upper = code.utf8.allSatisfy { $0 <= UInt8(ascii: "Z") } ? code : code.uppercased()
    guard Self.codes.contains(upper) else { return nil }
    self.code = upper
  }

  private init(known code: String) {
    self.code = code
  }

  public static var all: [Currency] { codes.sorted().map(Currency.init(known:)) }

  public var description: String { code }

  /// How many decimals the smallest unit has: 2 for euros, 0 for yen, 3 for dinars.
  public var decimals: Int {
    Self.withoutDecimals.contains(code) ? 0 : Self.withThreeDecimals.contains(code) ? 3 : 2
  }

  public static func < (left: Currency, right: Currency) -> Bool { left.code < right.code }

  private static let withoutDecimals = set(
    "BIF BYR CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF"
  )
  private static let withThreeDecimals = set("BHD IQD JOD KWD LYD OMR TND")
  // Recently withdrawn codes stay, because stored history and imported files still name them.
  private static let codes = withoutDecimals.union(withThreeDecimals).union(
    set(
      """
      AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD \
      CAD CDF CHF CNY COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD \
      GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL \
      MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK \
      PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB \
      TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG
      """
    )
  )

  private static func set(_ codes: String) -> Set<String> {
    Set(codes.utf8.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) })
  }
}

extension Currency: Codable {
  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "an ISO 4217 currency code, such as \"EUR\"")
  }

  public func encode(to encoder: any Encoder) throws {
    try code.encode(to: encoder)
  }
}
