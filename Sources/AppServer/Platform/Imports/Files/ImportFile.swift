import API
import Compression
import Foundation
import Service

/// An uploaded file, unpacked if it was gzipped.
public struct ImportFile: Sendable {
  /// For a file, or all the parts of an archive that are read.
  public static let unpackedLimit = 128 << 20

  public let bytes: [UInt8]
  public let options: ImportOptions

  public init(_ bytes: [UInt8], options: ImportOptions = ImportOptions()) throws {
    self.options = options
    do {
      self.bytes = try Gzip.isCompressed(bytes) ? Gzip.decompress(bytes, limit: Self.unpackedLimit) : bytes
    } catch Gzip.Failure.tooLarge {
      throw Self.tooLarge
    } catch {
      throw Problem.unreadable("The gzip file is damaged or cut short.")
    }
    guard !self.bytes.isEmpty else { throw Problem.unreadable("The file is empty.") }
  }

  static var tooLarge: Problem { .unreadable("Unpacked, the file is larger than \(unpackedLimit >> 20) MiB.") }

  /// UTF-8 or UTF-16, with or without a byte order mark; anything else is taken as the legacy encoding in the options.
  /// Every kind of line end becomes a line feed.
  public func text() throws -> String {
    let head = bytes.prefix(512)
    let zeros = [0, 1].map { parity in head.indices.count { $0 % 2 == parity && head[$0] == 0 } }
    var decoded: String?
    if head.starts(with: [0xff, 0xfe]) || (zeros[1] > head.count / 4 && zeros[0] == 0) {
      decoded = String(bytes: bytes, encoding: .utf16LittleEndian)
    } else if head.starts(with: [0xfe, 0xff]) || (zeros[0] > head.count / 4 && zeros[1] == 0) {
      decoded = String(bytes: bytes, encoding: .utf16BigEndian)
    } else {
      decoded = try String(validating: bytes, as: UTF8.self) ?? String(bytes: bytes, encoding: legacyEncoding())
    }
    guard let utf8 = decoded.map({ Array($0.utf8) }), !utf8.contains(0) else {
      throw Problem.unreadable("The file is not text. If it is, save it as UTF-8.")
    }
    return Self.normalized(utf8[...])
  }

  /// About how many rows it has as a table, without the empty ones. It is told without decoding the file.
  public var filledRowCount: Int {
    var (count, isQuoted, isFilled) = (0, false, false)
    for byte in bytes {
      if byte == 34 { isQuoted.toggle() }
      if byte >= UInt8(ascii: "0"), byte != UInt8(ascii: ";"), byte != UInt8(ascii: "|") { isFilled = true }
      if byte == 10 || byte == 13, isFilled, !isQuoted { (count, isFilled) = (count + 1, false) }
    }
    return count
  }

  private static func normalized(_ utf8: ArraySlice<UInt8>) -> String {
    var utf8 = utf8
    while utf8.starts(with: "\u{feff}".utf8) { utf8 = utf8.dropFirst(3) }
    var (text, previous) = ([UInt8](), UInt8(0))
    text.reserveCapacity(utf8.count)
    for byte in utf8 {
      // Old DOS programs end a file with Ctrl-Z.
      if byte != 0x1a, byte != 10 || previous != 13 { text.append(byte == 13 ? 10 : byte) }
      previous = byte
    }
    // Composing is slow, and nothing under U+0300 needs it.
    return text.split(separator: 10, omittingEmptySubsequences: false).map { line in
      let decoded = String(decoding: line, as: UTF8.self)
      return line.contains { $0 >= 0xcc } ? decoded.precomposedStringWithCanonicalMapping : decoded
    }.joined(separator: "\n")
  }

  /// A mismatch is a problem that names the field. `expected` completes "The file is not …".
  public func json<Value: Decodable>(_ type: Value.Type, expected: String) throws -> Value {
    let data = Data(try text().utf8)
    do {
      return try Problem.namingField { try JSON.decode(type, from: data) }
    } catch let problem as Problem {
      let reason = problem.field == "body" ? "It is no JSON of that shape." : problem.detail
      throw Problem.unreadable("The file is not \(expected). \(reason)")
    }
  }

  private func legacyEncoding() throws -> String.Encoding {
    let known: [String: String.Encoding] = [
      "windows-1250": .windowsCP1250, "windows-1251": .windowsCP1251, "windows-1252": .windowsCP1252,
      "windows-1253": .windowsCP1253, "windows-1254": .windowsCP1254, "iso-8859-1": .isoLatin1,
      "iso-8859-2": .isoLatin2,
      "macintosh": .macOSRoman, "shift_jis": .shiftJIS,
    ]
    guard let encoding = known[options.encoding?.lowercased() ?? "windows-1252"] else {
      throw Problem.invalid("encoding", "must be one of \(known.keys.sorted().joined(separator: ", "))")
    }
    return encoding
  }
}
