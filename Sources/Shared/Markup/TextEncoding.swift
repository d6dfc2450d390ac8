import CTextDecoding
import Glibc

/// How bytes stand for text, in pages and files alike. uchardet tells it, and ICU converts them.
public struct TextEncoding: Sendable, Equatable {
  public static let utf8 = TextEncoding(name: "utf-8")
  public static let windows1252 = TextEncoding(name: "windows-1252")

  /// What the WHATWG Encoding Standard means by a label, where ICU means something else by it.
  private static let standardNames = [
    "iso-8859-1": "windows-1252", "latin1": "windows-1252", "us-ascii": "windows-1252",
    "ascii": "windows-1252", "iso-8859-9": "windows-1254", "gb2312": "gb18030", "gbk": "gb18030",
    "euc-kr": "windows-949", "uhc": "windows-949", "tis-620": "windows-874",
    "mac-cyrillic": "x-mac-cyrillic", "utf-16": "utf-16le", "utf8": "utf-8",
  ]

  public let name: String

  /// Nil for a name that ICU does not know.
  public init?(label: String) {
    let label = label.lowercased()
    self.init(name: Self.standardNames[label] ?? label)
    guard !label.isEmpty, converted(Array("  ".utf8)) != nil else { return nil }
  }

  /// A byte order mark names it first, then the label. Without either, uchardet does.
  public init(of bytes: [UInt8], label: @autoclosure () -> TextEncoding?) {
    self = Self.marked(in: bytes) ?? label() ?? Self.detected(in: bytes)
  }

  private init(name: String) {
    self.name = name
  }

  /// UTF-8 is not copied, so it may have malformed bytes. `String(decoding:as:)` replaces those.
  public func utf8(from bytes: [UInt8]) -> [UInt8] {
    if self == .utf8 { return bytes }
    return converted(bytes) ?? []
  }

  /// By a byte order mark.
  public static func marked(in bytes: [UInt8]) -> TextEncoding? {
    guard let name = bytes.withCharacters(marked_encoding) else { return nil }
    return TextEncoding(label: String(cString: name))
  }

  private static func detected(in bytes: [UInt8]) -> TextEncoding {
    var name = [CChar](repeating: 0, count: Int(ENCODING_NAME_SIZE))
    bytes.withCharacters { start, count in detect_encoding(start, count, &name) }
    let label = String(decoding: name.prefix(strlen(name)).map(UInt8.init), as: UTF8.self)
    // Nothing is converted for ASCII, or for bytes that are no text and so have no name.
    guard label != "ASCII", let encoding = TextEncoding(label: label) else { return .utf8 }
    return encoding
  }

  private func converted(_ bytes: [UInt8]) -> [UInt8]? {
    var convertedCount = 0
    let text = bytes.withCharacters { start, count in
      convert_to_utf8(start, count, name, &convertedCount)
    }
    guard let text else { return nil }
    defer { free(text) }
    return Array(UnsafeRawBufferPointer(start: text, count: convertedCount))
  }
}

extension [UInt8] {
  fileprivate func withCharacters<Value>(_ work: (UnsafePointer<CChar>?, Int) -> Value) -> Value {
    withUnsafeBytes { buffer in
      work(buffer.baseAddress?.assumingMemoryBound(to: CChar.self), buffer.count)
    }
  }
}
