import FoundationEssentials
import Glibc
import Runtime

/// One line of the protocol: a JSON object whose values are read only when asked for.
struct Frame: Sendable {
  enum Kind: String {
    case hello, error, request, response, chunk, event, end, cancel
  }

  private let line: [UInt8]
  private let members: [(name: String, value: Range<Int>)]

  init(parsing line: [UInt8], maximumDepth: Int = WireLimits.bodyDepth + 1) throws {
    guard line.first(where: { $0 > UInt8(ascii: " ") }) == UInt8(ascii: "{") else {
      throw WireError("A frame must be a JSON object.")
    }
    let parts = try JSONScanner.parts(of: line, maximumDepth: maximumDepth)
    self.line = line
    members = parts.pairs.map { key, value in (Self.text(of: line[key]) ?? "", value) }
  }

  /// Nil for a kind from a later release, which is ignored.
  var kind: Kind? { text("type").flatMap(Kind.init) }
  var id: Int? { number("id") }

  func json(_ key: String) -> [UInt8]? { member(key).map(Array.init) }
  func text(_ key: String) -> String? { member(key).flatMap(Self.text) }
  func number(_ key: String) -> Int? {
    member(key).flatMap { Int(String(decoding: $0, as: UTF8.self)) }
  }

  func texts(_ key: String) -> [String] {
    guard let json = json(key), let parts = try? JSONScanner.parts(of: json, maximumDepth: 1)
    else { return [] }
    return parts.map { Self.text(of: json[$0]) ?? String(decoding: json[$0], as: UTF8.self) }
  }

  func fields(_ key: String) -> [String: String] {
    Dictionary(texts(key).pairs) { first, _ in first }
  }

  private func member(_ key: String) -> ArraySlice<UInt8>? {
    members.first { $0.name == key }.map { line[$0.value] }
  }

  private static func text(of json: ArraySlice<UInt8>) -> String? {
    guard json.first == UInt8(ascii: "\"") else { return nil }
    guard json.contains(UInt8(ascii: "\\")) else {
      return String(decoding: json.dropFirst().dropLast(), as: UTF8.self)
    }
    return try? JSONDecoder().decode(String.self, from: Data(json))
  }
}

/// Writes one frame.
struct FrameBuilder {
  private static let usualLength = 256

  private var bytes: [UInt8] = []

  init(_ kind: Frame.Kind, id: Int? = nil) {
    bytes.reserveCapacity(Self.usualLength)
    bytes += #"{"type":"#.utf8
    bytes.appendJSON(kind.rawValue)
    add("id", id)
  }

  var line: [UInt8] { bytes + "}\n".utf8 }

  /// With a JSON body inside it, or with the announcement of the frames that follow.
  func with(_ body: WireBody) -> FrameBuilder {
    var head = self
    switch body {
    case .none: break
    case .json(let json): head.add("body", json: json)
    case .binary(let file): head.add("size", file.count)
    case .events: head.add("stream", json: Array("true".utf8))
    }
    return head
  }

  mutating func add(_ key: String, _ text: String?) {
    guard let text else { return }
    open(key)
    bytes.appendJSON(text)
  }

  mutating func add(_ key: String, _ number: Int?) {
    guard let number else { return }
    open(key)
    bytes += String(number).utf8
  }

  mutating func add(_ key: String, _ texts: [String]) {
    addList(key, texts, brackets: "[]") { _ in "," }
  }

  mutating func add(_ key: String, _ fields: [String: String]) {
    addList(key, fields.flatMap { [$0.key, $0.value] }, brackets: "{}") {
      $0.isMultiple(of: 2) ? "," : ":"
    }
  }

  /// `json` must be one valid value, so it can add no field, and any line break in it is mere white
  /// space.
  mutating func add(_ key: String, json: [UInt8]) {
    open(key)
    let lineFeed = UInt8(ascii: "\n")
    let hasLineFeed = memchr(json, Int32(lineFeed), json.count) != nil
    bytes += hasLineFeed ? json.replacing([lineFeed], with: " ".utf8) : json
  }

  private mutating func addList(
    _ key: String,
    _ texts: [String],
    brackets: String,
    separator: (Int) -> String
  ) {
    guard !texts.isEmpty else { return }
    open(key)
    bytes += brackets.utf8.prefix(1)
    for (index, text) in texts.enumerated() {
      if index > 0 { bytes += separator(index).utf8 }
      bytes.appendJSON(text)
    }
    bytes += brackets.utf8.suffix(1)
  }

  private mutating func open(_ key: String) {
    bytes.append(UInt8(ascii: ","))
    bytes.appendJSON(key)
    bytes.append(UInt8(ascii: ":"))
  }
}

extension Array {
  /// An object's parts are its keys and values in turn.
  fileprivate var pairs: [(Element, Element)] {
    stride(from: 1, to: count, by: 2).map { second in (self[second - 1], self[second]) }
  }
}
