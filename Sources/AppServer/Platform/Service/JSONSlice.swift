import API
import Foundation
import Runtime

/// A value somewhere in an uploaded JSON file. Its members and elements are found without decoding
/// them, so that a large file is decoded piece by piece, and what nobody asks for costs next to
/// nothing.
public struct JSONSlice: Sendable {
  public struct Malformed: Error {
    public let reason: String

    public init(_ reason: String) {
      self.reason = reason
    }
  }

  private static let maximumDepth = 32
  private static let mostMembers = 50_000
  private static let largestPiece = 64 << 20
  private static let window = 1 << 18

  private let file: Spool
  private let range: Range<Int>
  private let opener: UInt8

  public init(_ file: Spool) throws {
    let head = try file.read(0..<Self.window)
    guard let start = head.firstIndex(where: { !$0.isBlank && Unicode.ASCII.isASCII($0) }) else {
      throw Malformed("It is empty.")
    }
    self.init(file: file, range: start..<file.count, opener: head[start])
  }

  private init(file: Spool, range: Range<Int>, opener: UInt8) {
    self.file = file
    self.range = range
    self.opener = opener
  }

  public var isList: Bool { opener == UInt8(ascii: "[") }
  public var isObject: Bool { opener == UInt8(ascii: "{") }

  public func elements(atMost limit: Int) throws -> [JSONSlice] {
    guard isList else { throw Malformed("A list is missing from it.") }
    return try parts(
      atMost: limit,
      or: "A list in it has more than \(limit) entries. Split the file."
    )
  }

  /// None, unless it is an object.
  public func members() throws -> [String: JSONSlice] {
    guard isObject else { return [:] }
    let parts = try parts(
      atMost: 2 * Self.mostMembers,
      or: "An object in it has more than \(Self.mostMembers) fields."
    )
    guard parts.count.isMultiple(of: 2) else { throw Malformed("It is not JSON.") }
    var members: [String: JSONSlice] = [:]
    for index in stride(from: 0, to: parts.count, by: 2) {
      let name = try parts[index].text() ?? ""
      members[name] = parts[index + 1]
    }
    return members
  }

  /// A text, or a number or flag as it is written. Nil for null, a list and an object.
  public func text() throws -> String? {
    guard !isList, !isObject, opener != UInt8(ascii: "n") else { return nil }
    let bytes = try bytes()
    guard opener == UInt8(ascii: "\"") else { return String(decoding: bytes, as: UTF8.self) }
    guard bytes.contains(UInt8(ascii: "\\")) else {
      return String(decoding: bytes.dropFirst().dropLast(), as: UTF8.self)
    }
    return try decoded(as: String.self)
  }

  /// The members that have a text which is not blank, for programs that write a value now as text
  /// and now as a number.
  public func fields() throws -> [String: String] {
    try members().compactMapValues {
      try $0.text()?.trimmingCharacters(in: .whitespacesAndNewlines)
    }
    .filter { !$0.value.isEmpty }
  }

  /// A mismatch is a 422 that names the field.
  public func decoded<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
    try Problem.namingField { try JSON.decode(type, from: Data(bytes())) }
  }

  /// An object made of these members.
  public static func object(_ members: [String: JSONSlice]) throws -> JSONSlice {
    let written = try members.map { name, value in
      try Array(JSON.encode(name)) + ":".utf8 + value.bytes()
    }
    return try JSONSlice(Spool(Array("{".utf8) + written.joined(separator: ",".utf8) + "}".utf8))
  }

  public func bytes() throws -> [UInt8] {
    try Task.checkCancellation()
    guard range.count <= Self.largestPiece else {
      throw Malformed("One entry in it is larger than \(Self.largestPiece >> 20) MiB.")
    }
    return try file.read(range)
  }

  /// A list's elements, or an object's names and values in turn.
  private func parts(atMost limit: Int, or complaint: String) throws -> [JSONSlice] {
    var parts: [JSONSlice] = []
    var part: (start: Int, opener: UInt8)?
    var depth = 0
    var end = 0
    var isInText = false
    var isEscaped = false
    for offset in stride(from: range.lowerBound, to: range.upperBound, by: Self.window) {
      try Task.checkCancellation()
      var position = offset
      for byte in try file.read(offset..<min(offset + Self.window, range.upperBound)) {
        position += 1
        if isInText {
          isInText = isEscaped || byte != UInt8(ascii: "\"")
          isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
          end = position
          continue
        }
        if byte.isBlank { continue }
        if depth == 1, byte.isCloser || byte.isSeparator {
          if let part {
            parts.append(JSONSlice(file: file, range: part.start..<end, opener: part.opener))
          }
          guard parts.count <= limit else { throw Malformed(complaint) }
          if byte.isCloser { return parts }
          part = nil
          continue
        }
        if depth == 1, part == nil { part = (position - 1, byte) }
        if byte.isOpener { depth += 1 }
        if byte.isCloser { depth -= 1 }
        guard depth <= Self.maximumDepth else { throw Malformed("It is nested too deeply.") }
        isInText = byte == UInt8(ascii: "\"")
        end = position
      }
    }
    throw Malformed("It is cut short.")
  }
}

extension UInt8 {
  fileprivate var isBlank: Bool { self <= UInt8(ascii: " ") }
  fileprivate var isOpener: Bool { self == UInt8(ascii: "[") || self == UInt8(ascii: "{") }
  fileprivate var isCloser: Bool { self == UInt8(ascii: "]") || self == UInt8(ascii: "}") }
  fileprivate var isSeparator: Bool { self == UInt8(ascii: ",") || self == UInt8(ascii: ":") }
}
