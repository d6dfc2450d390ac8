extension String {
  public var percentDecoded: String {
    String(decoding: escapedBytes.map(\.byte), as: UTF8.self)
  }

  /// One spelling for every way to escape the same address: only what must be escaped is, in upper
  /// case.
  public var normalizingEscapes: String {
    var result: [UInt8] = []
    for (byte, wasEscaped) in escapedBytes {
      let isUnreserved =
        byte.isLetterOrDigit || "-._~".utf8.contains(byte)
      if isUnreserved || !wasEscaped && "!$&'()*+,/:;=?@[]#".utf8.contains(byte) {
        result.append(byte)
      } else {
        result += (byte < 16 ? "%0" : "%").utf8
        result += String(byte, radix: 16, uppercase: true).utf8
      }
    }
    return String(decoding: result, as: UTF8.self)
  }

  private var escapedBytes: [(byte: UInt8, wasEscaped: Bool)] {
    var result: [(byte: UInt8, wasEscaped: Bool)] = []
    var rest = Array(utf8)[...]
    while let byte = rest.popFirst() {
      let digits =
        byte == UInt8(ascii: "%")
        ? rest.prefix(2).compactMap { Character(.init($0)).hexDigitValue } : []
      if digits.count == 2 { rest.removeFirst(2) }
      result.append(digits.count == 2 ? (UInt8(digits[0] * 16 + digits[1]), true) : (byte, false))
    }
    return result
  }
}

extension UInt8 {
  var isLetterOrDigit: Bool {
    switch Unicode.Scalar(self) {
    case "0"..."9", "a"..."z", "A"..."Z": true
    default: false
    }
  }
}
