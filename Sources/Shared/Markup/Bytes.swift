import CXML2
import Glibc

/// UTF-8 text as a view of a larger buffer. Pages are read as bytes, because `String` costs several
/// times more.
public typealias Bytes = ArraySlice<UInt8>

extension UInt8 {
  /// In `HTMLDocument.text`: an inline element starts or ends here, as between `19` and
  /// `<sup>99</sup>`.
  @inlinable public static var seam: UInt8 { 0x1F }
  @inlinable public static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  @inlinable public static var space: UInt8 { UInt8(ascii: " ") }
  /// In ASCII, this one bit tells a small letter from its capital.
  @inlinable static var lowercaseBit: UInt8 { 0x20 }

  @inlinable public var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  @inlinable public var isLetter: Bool { (self | .lowercaseBit) &- UInt8(ascii: "a") < 26 }
  @inlinable public var isUppercase: Bool { self &- UInt8(ascii: "A") < 26 }
  @inlinable public var isBlank: Bool { self <= .space }
  @inlinable public var isControl: Bool { self < .space }
  @inlinable public var isASCII: Bool { self < 0x80 }
  /// In UTF-8: an accented Latin, Greek, Cyrillic, Hebrew or Arabic letter.
  @inlinable public var startsTwoByteLetter: Bool { (0xC3...0xDB).contains(self) }
  @inlinable public var lowercased: UInt8 { isUppercase ? self | .lowercaseBit : self }

  @inlinable public static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool {
    pattern.value == UInt32(byte)
  }
  @inlinable public func `is`(_ character: Unicode.Scalar) -> Bool {
    character.value == UInt32(self)
  }
}

extension ArraySlice<UInt8> {
  public var string: String { String(decoding: self, as: UTF8.self) }

  /// On one line, without seams and outer spaces.
  public var plain: String {
    String(
      decoding: trimmed.lazy.filter { $0 != .seam }.map { $0.isBlank ? .space : $0 },
      as: UTF8.self
    )
  }

  public var lines: [Bytes] { split(separator: .lineFeed) }
  public var firstLine: Bytes { prefix { $0 != .lineFeed } }
  @inlinable public var hasDigit: Bool { contains(where: \.isDigit) }

  @inlinable public func ends(with character: Unicode.Scalar) -> Bool {
    last?.is(character) ?? false
  }

  @inlinable public func has(_ character: Unicode.Scalar) -> Bool {
    contains { $0.is(character) }
  }

  public var trimmed: Bytes {
    guard let first = firstIndex(where: { !$0.isBlank }),
      let last = lastIndex(where: { !$0.isBlank })
    else {
      return self[startIndex..<startIndex]
    }
    return self[first...last]
  }

  /// The byte at that index, or zero outside the slice.
  @inlinable public subscript(at index: Int) -> UInt8 {
    index >= startIndex && index < endIndex ? self[index] : 0
  }

  /// Compares without regard to ASCII letter case, as do `begins` and `mentions`.
  @inlinable public func `is`(_ literal: StaticString) -> Bool {
    count == literal.utf8CodeUnitCount && begins(literal)
  }

  @inlinable public func begins(_ literal: StaticString) -> Bool { has(literal, at: startIndex) }

  @inlinable public func has(_ literal: StaticString, at index: Int) -> Bool {
    let length = literal.utf8CodeUnitCount
    guard index >= startIndex, index + length <= endIndex else { return false }
    for offset in 0..<length
    where self[index + offset].lowercased != literal.utf8Start[offset].lowercased {
      return false
    }
    return true
  }

  /// For short text; `find` is much faster on long text, but minds letter case.
  public func mentions(_ literal: StaticString) -> Bool {
    let length = literal.utf8CodeUnitCount
    let first = literal.utf8Start[0].lowercased
    guard count >= length else { return false }
    return (startIndex...endIndex - length).contains { index in
      self[index].lowercased == first && has(literal, at: index)
    }
  }

  /// Where the literal first starts.
  public func find(_ literal: StaticString) -> Int? {
    withUnsafeBufferPointer { $0.find(literal) }.map { startIndex + $0 }
  }

  public func find(byte: UInt8) -> Int? {
    withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress, let found = memchr(base, Int32(byte), buffer.count)
      else { return nil }
      return startIndex + (UnsafeRawPointer(found) - base)
    }
  }

  public func holds(_ literal: StaticString) -> Bool { find(literal) != nil }

  public func find(bytes needle: Bytes) -> Int? {
    withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress else { return nil }
      let found = needle.withUnsafeBytes {
        findBytes(base, buffer.count, $0.baseAddress ?? base, $0.count)
      }
      return found.map { startIndex + ($0 - base) }
    }
  }

  /// What follows the first occurrence of the literal.
  public func after(_ literal: StaticString) -> Bytes? {
    find(literal).map { self[($0 + literal.utf8CodeUnitCount)...] }
  }

  /// Whether the literal is one of the space-separated words, as in a `class` attribute.
  public func hasWord(_ literal: StaticString) -> Bool {
    var rest = self
    while let start = rest.find(literal) {
      let end = start + literal.utf8CodeUnitCount
      if self[at: start - 1].isBlank, self[at: end].isBlank { return true }
      rest = self[end...]
    }
    return false
  }
}

extension UnsafeBufferPointer<UInt8> {
  func find(_ literal: StaticString) -> Int? {
    guard let base = baseAddress,
      let found = findBytes(base, count, literal.utf8Start, literal.utf8CodeUnitCount)
    else { return nil }
    return found - UnsafeRawPointer(base)
  }
}
