import Glibc

/// The arrays of an `HTMLDocument` while they are being filled.
struct FlatTree {
  /// What follows from the name of a tag or an attribute.
  private struct Name {
    let address: UnsafePointer<UInt8>
    let span: HTMLDocument.Span
    let tag: Tag
    let bit: UInt64
    let isClass: Bool
    let isID: Bool
  }

  private(set) var nodes = [HTMLDocument.Node(tag: .other, parent: 0)]
  private(set) var attributes: [HTMLDocument.Attribute] = []
  private(set) var strings: [UInt8] = []
  private(set) var text = CollapsedText()
  private(set) var runs: [(start: Int32, node: Int32)] = []
  private(set) var depth = 0
  private var current = 0
  /// Most tags and attributes have one of a few names, and libxml2 gives each name at one address.
  private var recentNames = [Name?](repeating: nil, count: 256)
  private let source: [UInt8]
  private var skeleton: Skeleton

  init(source: [UInt8], skeleton: Skeleton) {
    self.source = source
    self.skeleton = skeleton
    nodes.reserveCapacity(skeleton.markup.count / 32)
    attributes.reserveCapacity(skeleton.markup.count / 16)
    strings.reserveCapacity(skeleton.markup.count)
  }

  /// `pairs` is libxml2's list of names and values, ended by a null name.
  mutating func open(
    _ name: UnsafePointer<UInt8>,
    attributes pairs: UnsafeMutablePointer<UnsafePointer<UInt8>?>?
  ) {
    let tagName = self.name(at: name)
    var node = HTMLDocument.Node(tag: tagName.tag, parent: Int32(current))
    node.name = tagName.span
    node.attributes.start = Int32(attributes.count)
    var pair = pairs
    while let address = pair?[0] {
      let name = self.name(at: address)
      let attribute = HTMLDocument.Attribute(name: name.span, value: store(Self.buffer(pair?[1])))
      if name.isClass { node.classes = attribute.value }
      if name.isID { node.id = attribute.value }
      node.attributeBits |= name.bit
      attributes.append(attribute)
      pair = pair?.advanced(by: 2)
    }
    node.attributes.end = Int32(attributes.count)
    text.boundary(isBlock: node.tag.isBlock)
    node.text.start = Int32(text.bytes.count)
    current = nodes.count
    nodes.append(node)
    depth += 1
  }

  mutating func close() {
    nodes[current].end = Int32(nodes.count)
    nodes[current].text.end = Int32(text.bytes.count)
    text.boundary(isBlock: nodes[current].tag.isBlock)
    current = Int(nodes[current].parent)
    depth -= 1
  }

  mutating func add(_ characters: UnsafeBufferPointer<UInt8>) {
    let stretch = skeleton.redeem(characters)
    if nodes[current].tag == .script || nodes[current].tag == .style {
      if let stretch { nodes[current].body = .init(start: stretch.start, end: stretch.end) }
      return
    }
    let start = text.bytes.count
    if let stretch {
      source[Int(stretch.start)..<Int(stretch.end)].withUnsafeBufferPointer { text.append($0) }
    } else {
      text.append(characters)
    }
    if text.bytes.count > start, runs.last?.node != Int32(current) {
      runs.append((Int32(start), Int32(current)))
    }
  }

  mutating func finish() {
    while current != 0 { close() }
    close()
  }

  private mutating func name(at address: UnsafePointer<UInt8>) -> Name {
    let slot = Int(bitPattern: address) & 255
    if let known = recentNames[slot], known.address == address { return known }
    let bytes = Self.buffer(address)
    let name = Name(
      address: address,
      span: store(bytes),
      tag: Tag(name: bytes),
      bit: HTMLDocument.Node.bit(first: bytes.first ?? 0, length: bytes.count),
      isClass: bytes.elementsEqual("class".utf8),
      isID: bytes.elementsEqual("id".utf8)
    )
    recentNames[slot] = name
    return name
  }

  private mutating func store(_ bytes: UnsafeBufferPointer<UInt8>) -> HTMLDocument.Span {
    let start = strings.count
    if let stretch = skeleton.redeem(bytes) {
      guard stretch.hasReferences else {
        return .init(start: stretch.start, end: stretch.end, isInSource: true)
      }
      CharacterReferences.appendPlain(source[Int(stretch.start)..<Int(stretch.end)], to: &strings)
    } else {
      strings += bytes
    }
    return .init(start: Int32(start), end: Int32(strings.count))
  }

  private static func buffer(_ text: UnsafePointer<UInt8>?) -> UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(
      start: text,
      count: text.map { strlen(UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self)) } ?? 0
    )
  }
}
