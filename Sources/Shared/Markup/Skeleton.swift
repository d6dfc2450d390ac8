/// A page with its scripts, styles, drawings and comments set aside: about half of its bytes, which libxml2 would
/// otherwise read one character at a time. It also ends scripts where browsers do, which libxml2 does not.
struct Skeleton {
  /// Each script's or style's body is replaced by its number in `bodies`.
  private(set) var markup: [UInt8] = []
  private(set) var bodies: [Range<Int>] = []

  init(_ page: [UInt8]) {
    // A page that was cut off may end in half a number.
    let source = page[..<(page.lastIndex { $0.is(">") }.map { $0 + 1 } ?? page.count)]
    markup.reserveCapacity(source.count)
    var (copied, position, drawingsEnd) = (0, 0, true)
    while let open = source[position...].find(byte: UInt8(ascii: "<")) {
      position = open + 1
      if source[at: position].is("!"), source.has("--", at: open + 2) {
        markup += source[copied..<open]
        position = source[(open + 2)...].after("-->")?.startIndex ?? source.endIndex
        copied = position
      }
      guard source[at: open + 1].isLetter else { continue }
      position = Self.endOfTag(in: source, from: position)
      guard source[open + 1].lowercased.is("s") else { continue }
      let isScript = Self.names("script", at: open + 1, in: source)
      if isScript || Self.names("style", at: open + 1, in: source) {
        let end = Self.endTag(isScript ? "script" : "style", in: source[position...]) ?? source.endIndex
        markup += source[copied..<position]
        if !source[position - 2].is("/") { markup += String(bodies.count).utf8 }
        bodies.append(position..<end)
        (copied, position) = (end, end)
      } else if drawingsEnd, Self.names("svg", at: open + 1, in: source), !source[position - 2].is("/") {
        guard let end = Self.endTag("svg", in: source[position...]) else {
          drawingsEnd = false
          continue
        }
        markup += source[copied..<open]
        markup += "<svg>".utf8
        (copied, position) = (end, end)
      }
    }
    markup += source[copied...]
    // libxml2 takes a zero byte for the end of the page.
    if let first = markup[...].find(byte: 0) {
      for index in first..<markup.count where markup[index] == 0 { markup[index] = 32 }
    }
  }

  private static func names(_ name: StaticString, at index: Int, in source: Bytes) -> Bool {
    let next = source[at: index + name.utf8CodeUnitCount]
    return source.has(name, at: index) && (next.isBlank || next.is(">") || next.is("/"))
  }

  /// Steps over quoted values, so that `<script>` inside an attribute is not taken for a tag.
  private static func endOfTag(in source: Bytes, from start: Int) -> Int {
    var index = start
    while index < source.endIndex {
      let byte = source[index]
      index += 1
      if byte.is(">") { break }
      if byte.is("="), case let quote = source[at: index], quote.is("\"") || quote.is("'") {
        index = source[(index + 1)...].find(byte: quote).map { $0 + 1 } ?? source.endIndex
      }
    }
    return index
  }

  private static func endTag(_ name: StaticString, in source: Bytes) -> Int? {
    var position = source.startIndex
    while let open = source[position...].find(byte: UInt8(ascii: "<")) {
      if source[at: open + 1].is("/"), names(name, at: open + 2, in: source) { return open }
      position = open + 1
    }
    return nil
  }
}
