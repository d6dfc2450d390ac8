extension [UInt8] {
  /// Appends `text` as a quoted JSON string. Control characters are escaped, so it never ends a line.
  public mutating func appendJSON(_ text: String) {
    append(34)
    for byte in text.utf8 {
      switch byte {
      case 34, 92: self += [92, byte]
      case 10: self += "\\n".utf8
      case 0..<32: self += ("\\u00" + (byte < 16 ? "0" : "") + String(byte, radix: 16)).utf8
      default: append(byte)
      }
    }
    append(34)
  }
}
