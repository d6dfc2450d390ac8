import CXML2
import Glibc

/// Turns a page's bytes into valid UTF-8.
enum PageEncoding {
  /// A byte order mark counts first, then the header, then the meta tag. Bytes that are valid UTF-8 are taken as
  /// that whatever the page says: other encodings almost never are by chance, and relays and browsers re-encode.
  static func utf8(from bytes: [UInt8], contentType: String?) -> [UInt8] {
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
      return convert(bytes, from: "UTF-16") ?? []
    }
    let hasMark = bytes.starts(with: [0xEF, 0xBB, 0xBF])
    let label = hasMark ? "utf-8" : contentType.flatMap { charset(in: Bytes($0.utf8)) } ?? metaCharset(in: bytes)
    let isSevenBit = label == "iso-2022-jp" || label?.hasPrefix("utf-16") == true && bytes.prefix(64).contains(0)
    let (valid, invalid) = countSequences(in: bytes)
    if invalid == 0, !isSevenBit { return bytes }
    let name = label.map { supersets[$0] ?? $0 }
    if !isSevenBit, valid > invalid * 20 || name == "utf-8" && valid > 0 {
      return Array(String(decoding: bytes, as: UTF8.self).utf8)
    }
    return name.flatMap { $0 == "utf-8" ? nil : convert(bytes, from: $0) } ?? convert(bytes, from: "cp1252") ?? []
  }

  /// Browsers read these labels as the wider encodings that pages really use.
  private static let supersets = [
    "iso-8859-1": "cp1252", "latin1": "cp1252", "us-ascii": "cp1252", "iso-8859-9": "cp1254", "gb2312": "gb18030",
    "gbk": "gb18030", "euc-kr": "cp949", "ks_c_5601-1987": "cp949", "shift_jis": "cp932", "x-sjis": "cp932",
    "windows-31j": "cp932", "big5": "cp950", "tis-620": "cp874", "iso-8859-8-i": "iso-8859-8", "utf8": "utf-8",
    "utf-16": "utf-16le",
  ]

  private static func metaCharset(in bytes: [UInt8]) -> String? {
    let head = bytes.prefix(16384)
    return head.indices.lazy.filter { head[$0].is("<") && head.has("<meta", at: $0) }
      .compactMap { charset(in: head[$0...].prefix(200).prefix { !$0.is(">") }) }.first
  }

  private static func charset(in text: Bytes) -> String? {
    guard let value = Bytes(text.map(\.lowercased)).after("charset") else { return nil }
    let name = value.drop { " =\"'".utf8.contains($0) }.prefix { $0.isLetter || $0.isDigit || $0.is("-") || $0.is("_") }
    return name.isEmpty ? nil : name.string
  }

  /// How many multi-byte sequences are well-formed UTF-8, and how many bytes are not.
  private static func countSequences(in bytes: [UInt8]) -> (valid: Int, invalid: Int) {
    bytes.withUnsafeBytes { buffer in
      var (index, valid, invalid) = (0, 0, 0)
      while index < buffer.count {
        while index + 8 < buffer.count {
          let highBits =
            buffer.loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian & 0x8080_8080_8080_8080
          guard highBits == 0 else {
            index += highBits.trailingZeroBitCount / 8
            break
          }
          index += 8
        }
        let lead = buffer[index]
        index += 1
        if lead < 0x80 { continue }
        let length = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3
        let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
        let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
        if lead >= 0xC2, lead <= 0xF4, index + length <= buffer.count, buffer[index] >= lowest,
          buffer[index] <= highest, (1..<length).allSatisfy({ buffer[index + $0] & 0xC0 == 0x80 })
        {
          valid += 1
          index += length
        } else {
          invalid += 1
        }
      }
      return (valid, invalid)
    }
  }

  private static func convert(_ bytes: [UInt8], from encoding: String) -> [UInt8]? {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else { return nil }
    defer { iconv_close(converter) }
    var result: [UInt8] = []
    // Small, because iconv works ahead by up to this much and starts again after each bad byte.
    var chunk = [CChar](repeating: 0, count: 256)
    bytes.withUnsafeBytes { buffer in
      var input = UnsafeMutablePointer(mutating: buffer.baseAddress?.assumingMemoryBound(to: CChar.self))
      var remaining = buffer.count
      var failures = 0
      while remaining > 0, failures < 100_000 {
        let isStuck = chunk.withUnsafeMutableBufferPointer { chunk in
          var (output, room) = (chunk.baseAddress, chunk.count)
          let isStuck = iconv(converter, &input, &remaining, &output, &room) == -1 && errno != E2BIG
          result += UnsafeRawBufferPointer(start: chunk.baseAddress, count: chunk.count - room)
          return isStuck
        }
        guard isStuck, remaining > 0 else { continue }
        result += "\u{FFFD}".utf8
        input = input?.successor()
        remaining -= 1
        failures += 1
      }
    }
    return result
  }
}
