import API
import Compression
import Foundation
import Markup
import Runtime
import Service

/// An uploaded file, unpacked if it was gzipped.
public struct ImportFile: Sendable {
  /// For a file, or all the parts of an archive that are read.
  public static let unpackedLimit = 128 << 20

  public let bytes: [UInt8]
  public let options: ImportOptions
  /// What the user chose for earlier tables, by the key of their headings.
  var layouts: [String: ImportOptions] = [:]
  /// For dates without a year, and those that are still to come.
  public var today: Day?
  /// An operator's own file may have any number of rows and cells.
  public var isUpload = true

  public init(_ bytes: [UInt8], options: ImportOptions = ImportOptions()) throws {
    self.options = options
    do {
      self.bytes =
        try Gzip.isCompressed(bytes) ? Gzip.decompress(bytes, limit: Self.unpackedLimit) : bytes
    } catch Gzip.Failure.tooLarge {
      throw Self.tooLarge
    } catch {
      throw Problem.unreadable(.damagedGzip)
    }
    guard !self.bytes.isEmpty else { throw Problem.unreadable(.emptyFile) }
  }

  var mostCells: Int { isUpload ? RecordList.mostUploadedCells : .max }

  static var tooLarge: Problem {
    .unreadable(.unpackedTooLarge(limit: unpackedLimit >> 20))
  }

  /// A file from inside this one.
  public func part(_ bytes: [UInt8]) throws -> ImportFile {
    var part = try ImportFile(bytes, options: options)
    part.layouts = layouts
    part.today = today
    return part
  }

  func encoding() throws -> TextEncoding {
    let named = options.encoding.flatMap(TextEncoding.init(label:))
    guard options.encoding == nil || named != nil else {
      throw Problem.invalid(
        "encoding",
        "must be a name such as windows-1252, windows-1251 or shift_jis",
        .unknownEncoding
      )
    }
    return TextEncoding(of: bytes, label: named)
  }

  func year() throws -> Int? {
    try options.year?.checked("year", in: 1900...2999)
  }

  /// Every kind of line end becomes a line feed.
  public func text() throws -> String {
    let utf8 = try encoding().utf8(from: bytes)
    guard !utf8.contains(0) else {
      throw Problem.unreadable(.notText)
    }
    return Self.normalized(utf8[...])
  }

  /// About how many rows it has as a table, without the empty ones. It is told without decoding the
  /// file.
  public var filledRowCount: Int {
    var count = 0
    var isQuoted = false
    var isFilled = false
    for byte in bytes {
      if byte == .quote { isQuoted.toggle() }
      if byte >= UInt8(ascii: "0"), !byte.is(";"), !byte.is("|") { isFilled = true }
      let endsLine = byte == .lineFeed || byte == .carriageReturn
      guard endsLine, isFilled, !isQuoted else { continue }
      count += 1
      isFilled = false
    }
    return count
  }

  private static func normalized(_ utf8: ArraySlice<UInt8>) -> String {
    var utf8 = utf8
    while utf8.starts(with: "\u{feff}".utf8) { utf8 = utf8.dropFirst(3) }
    var text = [UInt8]()
    var previous = UInt8(0)
    text.reserveCapacity(utf8.count)
    // Old DOS programs end a file with Ctrl-Z.
    let controlZ: UInt8 = 0x1a
    for byte in utf8 {
      defer { previous = byte }
      let completesLineEnd = byte == .lineFeed && previous == .carriageReturn
      if byte == controlZ || completesLineEnd { continue }
      text.append(byte == .carriageReturn ? .lineFeed : byte)
    }
    return composed(text)
  }

  /// Composing is slow, and no line under U+0300, the first combining accent, needs it.
  private static func composed(_ bytes: [UInt8]) -> String {
    let leadByteOfAccents: UInt8 = 0xcc
    var text = ""
    var rest = bytes[...]
    while let accent = rest.firstIndex(where: { $0 >= leadByteOfAccents }) {
      let start = rest[..<accent].lastIndex(of: .lineFeed) ?? rest.startIndex
      let end = rest[accent...].firstIndex(of: .lineFeed) ?? rest.endIndex
      text += String(decoding: rest[..<start], as: UTF8.self)
      text +=
        String(decoding: rest[start..<end], as: UTF8.self).precomposedStringWithCanonicalMapping
      rest = rest[end...]
    }
    return text + String(decoding: rest, as: UTF8.self)
  }

  /// Whether it starts as a JSON list or object does.
  public var isJSON: Bool {
    guard let first = bytes.first(where: \.isVisibleASCII) else { return false }
    return first.is("[") || first.is("{")
  }

  /// `read` takes what it needs from the file. `expected` completes "The file is not …".
  public func json<Value>(expected: String, _ read: (JSONSlice) throws -> Value) throws -> Value {
    do {
      return try read(JSONSlice(Spool(encoding().utf8(from: bytes))))
    } catch let malformed as JSONSlice.Malformed {
      throw Problem.unreadable(
        .unexpectedJSON,
        detail: "The file is not \(expected). \(malformed.reason)"
      )
    }
  }
}

extension JSONSlice {
  /// The entries of a list, each of which becomes a row of an import.
  public func entries() throws -> [JSONSlice] { try elements(atMost: Imports.maximumRows) }
}
