import Markup

extension ArraySlice<UInt8> {
  /// Words in lower case and without accents, parted by single spaces, with one at each end.
  /// `/`, `%` and `+` are words too. With `splittingCase`, `oldPrice2` is three words.
  func folded(splittingCase: Bool = false) -> [UInt8] {
    withFolded(splittingCase: splittingCase) { Array($0) }
  }

  /// The same without allocating, for the thousands of short texts on a page.
  func withFolded<Value>(
    splittingCase: Bool = false,
    _ read: (UnsafeBufferPointer<UInt8>) -> Value
  ) -> Value {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: count * 3 + 2) { output in
      let length = withUnsafeBufferPointer {
        Self.fold($0, splittingCase: splittingCase, into: output)
      }
      return read(UnsafeBufferPointer(rebasing: output[..<length]))
    }
  }

  /// Returns the length.
  private static func fold(
    _ text: UnsafeBufferPointer<UInt8>,
    splittingCase: Bool,
    into output: UnsafeMutableBufferPointer<UInt8>
  ) -> Int {
    var count = 0
    func put(_ byte: UInt8) {
      guard byte != .space || count == 0 || output[count - 1] != .space else { return }
      output[count] = byte
      count += 1
    }
    put(.space)
    var index = 0
    while index < text.count {
      let byte = text[index]
      index += 1
      if byte.isLetter || byte.isDigit {
        if splittingCase, index > 1, Self.startsWord(byte, after: text[index - 2]) { put(.space) }
        put(byte.lowercased)
      } else if byte.isASCII {
        put(.space)
        if !splittingCase, byte.is("/") || byte.is("%") || byte.is("+") { put(byte) }
        put(.space)
      } else if byte & 0xE0 == 0xC0, index < text.count {
        // Two bytes of UTF-8 hold accented Latin, Greek, Cyrillic, Hebrew and Arabic letters.
        let scalar = Self.fold(UInt32(byte & 0x1F) << 6 | UInt32(text[index] & 0x3F))
        index += 1
        // Arabic vowel signs are optional.
        if (0x64B...0x652).contains(scalar) { continue }
        if scalar >= 0x80 { put(0xC0 | UInt8(scalar >> 6)) }
        put(scalar < 0x80 ? UInt8(scalar) : 0x80 | UInt8(scalar & 0x3F))
      } else if byte == 0xE1, index + 1 < text.count, text[index] & 0xFE == 0xBA,
        case let pair = (Int(text[index] & 1) << 6 | Int(text[index + 1] & 0x3F)) / 2 - 16,
        Self.vietnamese.indices.contains(pair)
      {
        // Vietnamese letters stand from U+1EA0 on, each capital beside its small letter.
        index += 2
        put(Self.vietnamese[pair])
      } else if byte == 0xE2 {
        // Dashes, curly quotes, arrows and currency signs.
        index += 2
        put(.space)
      } else {
        put(byte)
      }
    }
    put(.space)
    return count
  }

  private static func startsWord(_ byte: UInt8, after previous: UInt8) -> Bool {
    byte.isUppercase && !previous.isUppercase || byte.isDigit != previous.isDigit
  }

  /// The base letters of U+00C0 to U+017F.
  private static let latin = [UInt8](
    """
    aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo \
    ouuuuytyaaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs
    """.utf8
  )

  /// The base letters of U+1EA0 to U+1EF9, one for each pair of a capital and a small letter.
  private static let vietnamese = [UInt8]("aaaaaaaaaaaaeeeeeeeeiioooooooooooouuuuuuuyyyy".utf8)

  private static func fold(_ scalar: UInt32) -> UInt32 {
    switch scalar {
    case ..<0xC0: UInt32(UInt8.space)
    case 0xC0..<0x180: UInt32(latin[Int(scalar) - 0xC0])
    // Vietnamese horns, and Romanian commas below.
    case 0x1A0, 0x1A1: UInt32(UInt8(ascii: "o"))
    case 0x1AF, 0x1B0: UInt32(UInt8(ascii: "u"))
    case 0x218, 0x219: UInt32(UInt8(ascii: "s"))
    case 0x21A, 0x21B: UInt32(UInt8(ascii: "t"))
    // Greek drops its accents in capitals.
    case 0x386, 0x3AC: 0x3B1
    case 0x388, 0x3AD: 0x3B5
    case 0x389, 0x3AE: 0x3B7
    case 0x38A, 0x3AF: 0x3B9
    case 0x38C, 0x3CC: 0x3BF
    case 0x38E, 0x3CD: 0x3C5
    case 0x38F, 0x3CE: 0x3C9
    case 0x3C2: 0x3C3
    // Hebrew's marks of abbreviation.
    case 0x5F3, 0x5F4: UInt32(UInt8.space)
    // The forms of the Arabic alef.
    case 0x622, 0x623, 0x625: 0x627
    // Greek and Cyrillic capitals.
    case 0x391...0x3A9, 0x410...0x42F: scalar + 32
    case 0x400...0x40F: scalar + 80
    default: scalar
    }
  }
}

/// The distinct words of a name, for telling whether two names mean the same product.
struct WordSet {
  private let hashes: Set<UInt64>

  init(_ text: Bytes) {
    var hashes: Set<UInt64> = []
    var hash: UInt64 = 0
    for byte in text.prefix(400).folded() {
      // Chinese and Japanese have no spaces, so each character counts as a word.
      if byte == .space || (0xE3...0xE9).contains(byte) {
        // A lone `%`, `+` or `/` is no word.
        if hash >= UInt8(ascii: "0") { hashes.insert(hash) }
        hash = 0
      }
      if byte != .space { hash = hash &* 1_099_511_628_211 &+ UInt64(byte) }
    }
    self.hashes = hashes
  }

  var count: Int { hashes.count }

  /// From 0 to 1. Being part of the other counts for much, since titles add the shop's name and
  /// slogans.
  func likeness(to other: WordSet) -> Double {
    let shared = Double(hashes.count(where: other.hashes.contains))
    guard shared > 0 else { return 0 }
    let fewer = min(count, other.count)
    let more = max(count, other.count)
    return 0.5 * shared / Double(max(fewer, min(more, 2))) + 0.5 * shared / Double(more)
  }
}
