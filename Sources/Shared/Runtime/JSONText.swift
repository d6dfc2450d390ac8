extension [UInt8] {
  /// Appends `text` as a quoted JSON string. Control characters are escaped, so it never ends a
  /// line.
  public mutating func appendJSON(_ text: String) {
    var text = text
    append(UInt8(ascii: "\""))
    text.withUTF8 { bytes in
      var rest = bytes[...]
      while let special = rest.firstIndex(where: Self.needsEscaping) {
        self += UnsafeBufferPointer(rebasing: rest[..<special])
        self += Self.escaped(rest[special]).utf8
        rest = rest[(special + 1)...]
      }
      self += UnsafeBufferPointer(rebasing: rest)
    }
    append(UInt8(ascii: "\""))
  }

  private static func needsEscaping(_ byte: UInt8) -> Bool {
    byte < UInt8(ascii: " ") || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }

  private static func escaped(_ byte: UInt8) -> String {
    switch Unicode.Scalar(byte) {
    case "\"": #"\""#
    case "\\": #"\\"#
    case "\n": #"\n"#
    default: #"\u00"# + String(byte / 16, radix: 16) + String(byte % 16, radix: 16)
    }
  }
}
