import Glibc

/// A page with its long stretches set aside: scripts, styles, drawings, comments, indentation,
/// sentences and most attribute values. They are most of its bytes, which libxml2 would otherwise
/// read one character at a time.
struct Skeleton {
  struct Stretch {
    let start: Int32
    let end: Int32
    let hasReferences: Bool
  }

  /// What was set aside is replaced by a ticket: this byte, and a number in four letters.
  private static let ticketMark: UInt8 = 0x7F
  private static let ticketLength = 5
  private static let maximumTickets = 1 << 20

  private(set) var markup: [UInt8] = []
  /// Holds `markup` while it is written. An array would check its room and its owners for each of
  /// the many small pieces.
  private let draft: UnsafeMutableRawBufferPointer
  private var written = 0
  private var stretches: [Stretch] = []
  private var lastRedeemed = -1
  /// How much of the page has been copied or skipped.
  private var copied = 0
  private var drawingsEnd = true
  private let filter: AttributeFilter?

  init(_ page: [UInt8], filter: AttributeFilter?) {
    self.filter = filter
    let source = Self.withoutCutEnd(page)
    // Nothing grows by more than `<s>` does.
    draft = .allocate(byteCount: source.count / 2 * 3 + 16, alignment: 1)
    defer { draft.deallocate() }
    stretches.reserveCapacity(source.count / 128)
    source.withUnsafeBufferPointer { bytes in
      var position = 0
      while let open = bytes.next("<", from: position) {
        position = step(from: open, in: source, bytes)
        var end = position
        while end < bytes.count, bytes[end].isBlank { end += 1 }
        if let sentence = sentence(at: position, afterTagAt: open, firstLetter: end, in: bytes) {
          setAside(sentence, in: bytes)
          position = sentence.upperBound
        } else if end > position,
          Self.isCommonBlock(at: open, in: bytes) || Self.isCommonBlock(at: end, in: bytes)
        {
          skip(position..<end, in: bytes)
        } else if end - position > 4 {
          skip(position + 1..<end, in: bytes)
        }
      }
      skip(bytes.count..<bytes.count, in: bytes)
    }
    // After one malformed byte, libxml2 would read the rest as Latin-1.
    markup = Array(String(decoding: draft[..<written], as: UTF8.self).utf8)
    CharacterReferences.translate(in: &markup)
    // libxml2 takes a zero byte for the end of the page.
    if let first = markup[...].find(byte: 0) {
      for index in first..<markup.count where markup[index] == 0 { markup[index] = .space }
    }
  }

  /// The part of the page that a text stands for, if it is a ticket. Each counts once, so that a
  /// page that writes tickets of its own cannot multiply itself.
  mutating func redeem(_ text: UnsafeBufferPointer<UInt8>) -> Stretch? {
    guard text.count == Self.ticketLength, text[0] == Self.ticketMark else { return nil }
    let number = text.dropFirst().reduce(0) { $0 << 5 | Int($1 & 31) }
    guard number > lastRedeemed, number < stretches.count else { return nil }
    lastRedeemed = number
    return stretches[number]
  }

  /// A long text with no references that stands between two tags, so that libxml2 will report it in
  /// one piece.
  private func sentence(
    at start: Int,
    afterTagAt open: Int,
    firstLetter: Int,
    in bytes: UnsafeBufferPointer<UInt8>
  ) -> Range<Int>? {
    guard firstLetter < bytes.count, !bytes[firstLetter].is("<"),
      Self.opensTag(at: open, in: bytes),
      let end = bytes.next("<", from: firstLetter), end - firstLetter > 8,
      Self.opensTag(at: end, in: bytes),
      UnsafeBufferPointer(rebasing: bytes[firstLetter..<end]).next("&", from: 0) == nil
    else { return nil }
    return start..<end
  }

  private static func opensTag(at open: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    open + 2 < bytes.count && bytes[bytes[open + 1].is("/") ? open + 2 : open + 1].isLetter
  }

  /// A page that was cut off may end in half a number. A fragment ends in text by right.
  private static func withoutCutEnd(_ page: [UInt8]) -> Bytes {
    guard let last = page.lastIndex(where: { $0.is(">") }),
      page[last...].contains(where: \.isDigit),
      ["<!doctype", "<html", "<head>", "<body"].contains(where: page.prefix(4096).mentions)
    else { return page[...] }
    return page[...last]
  }

  /// Handles what starts with the `<` at `open`, and returns where it ends.
  private mutating func step(
    from open: Int,
    in source: Bytes,
    _ bytes: UnsafeBufferPointer<UInt8>
  ) -> Int {
    let first = source[at: open + 1]
    if first.is("!"), source.has("--", at: open + 2) {
      let end = Self.endOfComment(from: open, in: bytes)
      skip(open..<end, in: bytes)
      return end
    }
    let name = first.is("/") ? open + 2 : open + 1
    // The commonest tag with that letter is `span`, which needs nothing.
    let mayNeedCare = source[at: name].lowercased.is("s") && !source[at: name + 1].is("p")
    if mayNeedCare { renameStrike(at: name, in: source, bytes) }
    if first.is("/") { return bytes.next(">", from: open).map { $0 + 1 } ?? bytes.count }
    guard first.isLetter else { return open + 1 }
    let position = endOfTag(from: open + 1, in: bytes)
    guard mayNeedCare, !bytes[position - 2].is("/") else { return position }
    let isScript = Self.names("script", at: open + 1, in: source)
    if isScript || Self.names("style", at: open + 1, in: source) {
      let end = Self.endTag(isScript ? "script" : "style", in: source[position...]) ?? bytes.count
      setAside(position..<end, in: bytes)
      return end
    }
    guard drawingsEnd, Self.names("svg", at: open + 1, in: source) else { return position }
    let end = Self.endTag("svg", in: source[position...])
    drawingsEnd = end != nil
    skip(position..<(end ?? position), in: bytes)
    return end ?? position
  }

  /// libxml2 ends `<s>` and `<strike>` where a paragraph starts. Under a name that it does not know
  /// they stay open, as in a browser.
  private mutating func renameStrike(
    at start: Int,
    in source: Bytes,
    _ bytes: UnsafeBufferPointer<UInt8>
  ) {
    let length =
      Self.names("s", at: start, in: source)
      ? 1 : Self.names("strike", at: start, in: source) ? 6 : 0
    guard length > 0 else { return }
    skip(start..<start + length, in: bytes)
    let name: StaticString = length == 1 ? "s-" : "strike-"
    write(UnsafeRawBufferPointer(start: name.utf8Start, count: name.utf8CodeUnitCount))
  }

  private static func endOfComment(from open: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Int {
    var position = open + 4
    while let close = bytes.next(">", from: position) {
      let dashes = bytes[close - 1].is("!") && close >= open + 7 ? close - 3 : close - 2
      if bytes[dashes].is("-"), bytes[dashes + 1].is("-") { return close + 1 }
      position = close + 1
    }
    return bytes.count
  }

  /// Steps over quoted values, so that `<script>` inside one is not taken for a tag. Rare entities
  /// are left to libxml2.
  private mutating func endOfTag(from start: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Int {
    var index = start
    // The white space that was passed last.
    var gap = 0..<0
    while true {
      while index < bytes.count, bytes[index] > UInt8(ascii: ">") { index &+= 1 }
      guard index < bytes.count else { break }
      let byte = bytes[index]
      index += 1
      if byte.is(">") {
        if gap.count > 1, gap.upperBound == index - 1 { skip(gap.dropFirst(), in: bytes) }
        break
      }
      if byte.isBlank { gap = (gap.upperBound == index - 1 ? gap.lowerBound : index - 1)..<index }
      guard byte.is("="), index < bytes.count, bytes[index].is("\"") || bytes[index].is("'") else {
        continue
      }
      guard let end = bytes.next(Unicode.Scalar(bytes[index]), from: index + 1) else {
        return bytes.count
      }
      shorten(name: gap.upperBound..<index - 1, value: index + 1..<end, after: gap, in: bytes)
      index = end + 1
      gap = 0..<0
    }
    return index
  }

  /// Leaves out an attribute that the filter does not keep, and sets a long value aside.
  private mutating func shorten(
    name: Range<Int>,
    value: Range<Int>,
    after gap: Range<Int>,
    in bytes: UnsafeBufferPointer<UInt8>
  ) {
    let next = value.upperBound + 1
    if !gap.isEmpty, !name.isEmpty,
      filter?.keeps(UnsafeBufferPointer(rebasing: bytes[name])) == false
    {
      let isFollowedByGap = next < bytes.count && (bytes[next].isBlank || bytes[next].is(">"))
      return skip((isFollowedByGap ? gap : name).lowerBound..<next, in: bytes)
    }
    if gap.count > 1 { skip(gap.dropFirst(), in: bytes) }
    guard value.count > Self.ticketLength + 1 else { return }
    let text = UnsafeBufferPointer(rebasing: bytes[value])
    let hasReferences = text.next("&", from: 0) != nil
    guard !hasReferences || CharacterReferences.areAllPlain(in: text) else { return }
    setAside(value, hasReferences: hasReferences, in: bytes)
  }

  /// Whether the tag opens or closes a `div` or an `li`, beside which white space means nothing.
  private static func isCommonBlock(at open: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard open + 6 < bytes.count, bytes[open].is("<") else { return false }
    let name = bytes[open + 1].is("/") ? open + 2 : open + 1
    let isDiv = bytes[name].is("d") && bytes[name + 1].is("i") && bytes[name + 2].is("v")
    let next = bytes[name + (isDiv ? 3 : 2)]
    return (isDiv || bytes[name].is("l") && bytes[name + 1].is("i"))
      && (next.isBlank || next.is(">"))
  }

  private mutating func skip(_ range: Range<Int>, in bytes: UnsafeBufferPointer<UInt8>) {
    write(UnsafeRawBufferPointer(UnsafeBufferPointer(rebasing: bytes[copied..<range.lowerBound])))
    copied = range.upperBound
  }

  private mutating func write(_ bytes: UnsafeRawBufferPointer) {
    precondition(written + bytes.count <= draft.count)
    UnsafeMutableRawBufferPointer(rebasing: draft[written...]).copyMemory(from: bytes)
    written += bytes.count
  }

  private mutating func setAside(
    _ range: Range<Int>,
    hasReferences: Bool = false,
    in bytes: UnsafeBufferPointer<UInt8>
  ) {
    guard stretches.count < Self.maximumTickets else { return }
    skip(range, in: bytes)
    let letter = { [number = stretches.count] (shift: Int) in 0x40 | UInt8(number >> shift & 31) }
    withUnsafeBytes(of: (Self.ticketMark, letter(15), letter(10), letter(5), letter(0))) {
      write($0)
    }
    stretches.append(
      Stretch(
        start: Int32(range.lowerBound),
        end: Int32(range.upperBound),
        hasReferences: hasReferences
      )
    )
  }

  private static func names(_ name: StaticString, at index: Int, in source: Bytes) -> Bool {
    let next = source[at: index + name.utf8CodeUnitCount]
    return source.has(name, at: index) && (next.isBlank || next.is(">") || next.is("/"))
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

extension UnsafeBufferPointer<UInt8> {
  func next(_ character: Unicode.Scalar, from start: Int) -> Int? {
    guard start < count, let base = baseAddress,
      let found = memchr(base + start, Int32(character.value), count - start)
    else { return nil }
    return UnsafeRawPointer(found) - UnsafeRawPointer(base)
  }
}
