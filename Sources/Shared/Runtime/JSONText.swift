extension [UInt8] {
  /// Appends `text` as a quoted JSON string. Control characters are escaped, so it never ends a line.
  public mutating func appendJSON(_ text: String) {
    var text = text
    append(34)
    text.withUTF8 { bytes in
      var rest = bytes[...]
      while let special = rest.firstIndex(where: { $0 < 32 || $0 == 34 || $0 == 92 }) {
        self += UnsafeBufferPointer(rebasing: rest[..<special])
        switch rest[special] {
        case 34, 92: self += [92, rest[special]]
        case 10: self += "\\n".utf8
        case let byte: self += ("\\u00" + (byte < 16 ? "0" : "") + String(byte, radix: 16)).utf8
        }
        rest = rest[(special + 1)...]
      }
      self += UnsafeBufferPointer(rebasing: rest)
    }
    append(34)
  }
}
