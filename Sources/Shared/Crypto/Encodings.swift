import FoundationEssentials

extension [UInt8] {
  /// Reads URL-safe or standard Base64, padded or not: browsers and providers send all four.
  public init?(base64URL text: String) {
    var standard = Array(text.utf8)
    standard.replace("-".utf8, with: "+".utf8)
    standard.replace("_".utf8, with: "/".utf8)
    while standard.last == UInt8(ascii: "=") { standard.removeLast() }
    guard standard.count % 4 != 1, !standard.contains(UInt8(ascii: "=")) else { return nil }
    standard += repeatElement(UInt8(ascii: "="), count: (4 - standard.count % 4) % 4)
    guard let data = Data(base64Encoded: Data(standard)) else { return nil }
    self.init(data)
  }

  /// URL-safe Base64 without padding.
  public var base64URL: String {
    let standard = Data(self).base64EncodedData().prefix { $0 != UInt8(ascii: "=") }
    let safe = standard.map { byte in
      switch Unicode.Scalar(byte) {
      case "+": UInt8(ascii: "-")
      case "/": UInt8(ascii: "_")
      default: byte
      }
    }
    return String(decoding: safe, as: UTF8.self)
  }

  public var hex: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
