/// Text as a browser lays it out: one space for any run of white space, and no invisible marks.
struct CollapsedText {
  private(set) var bytes: [UInt8] = []
  private var owesSpace = false
  private var owesSeam = false
  private var owesLine = false

  mutating func boundary(isBlock: Bool) {
    if isBlock { owesLine = true } else { owesSeam = true }
  }

  mutating func append(_ text: UnsafeBufferPointer<UInt8>) {
    var index = 0
    var wordStart = 0
    while index < text.count {
      let byte = text[index]
      // One space between two words needs no rewriting.
      let isPlainSpace =
        byte == .space && index > wordStart && index + 1 < text.count
        && !Self.mayStartBlank(text[index + 1])
      guard !isPlainSpace, Self.mayStartBlank(byte),
        let (length, isSpace) = Self.blank(in: text, at: index)
      else {
        index += 1
        continue
      }
      if index > wordStart { write(UnsafeBufferPointer(rebasing: text[wordStart..<index])) }
      owesSpace = owesSpace || isSpace
      index += length
      wordStart = index
    }
    if index > wordStart { write(UnsafeBufferPointer(rebasing: text[wordStart..<index])) }
  }

  private mutating func write(_ word: UnsafeBufferPointer<UInt8>) {
    if owesLine {
      bytes.append(.lineFeed)
    } else {
      if owesSpace { bytes.append(.space) }
      if owesSeam { bytes.append(.seam) }
    }
    owesSpace = false
    owesSeam = false
    owesLine = false
    bytes += word
  }

  /// In UTF-8, the no-break space and all that follows it start with 0xC2 or more.
  private static func mayStartBlank(_ byte: UInt8) -> Bool { byte.isBlank || byte >= 0xC2 }

  /// Spaces of every width; soft hyphens, zero-width characters and the marks of right-to-left
  /// text.
  private static func blank(
    in text: UnsafeBufferPointer<UInt8>,
    at index: Int
  ) -> (length: Int, isSpace: Bool)? {
    if text[index].isBlank { return (1, true) }
    guard index + 1 < text.count else { return nil }
    return switch (text[index], text[index + 1], index + 2 < text.count ? text[index + 2] : 0) {
    case (0xC2, 0xA0, _): (2, true)
    case (0xC2, 0xAD, _), (0xD8, 0x9C, _): (2, false)
    case (0xE2, 0x80, 0x80...0x8A), (0xE2, 0x80, 0xAF), (0xE3, 0x80, 0x80): (3, true)
    case (0xE2, 0x80, 0x8B...0x8F), (0xE2, 0x80, 0xAA...0xAE), (0xE2, 0x81, 0xA0...0xA9),
      (0xEF, 0xBB, 0xBF):
      (3, false)
    default: nil
    }
  }
}

extension ArraySlice<UInt8> {
  /// An attribute's value or a string from a script, with its white space treated like the page's
  /// text.
  public var collapsed: Bytes {
    var text = CollapsedText()
    withUnsafeBufferPointer { text.append($0) }
    return text.bytes[...].trimmed
  }
}
