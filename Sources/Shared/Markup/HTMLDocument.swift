/// A parsed page in a few flat arrays. Elements are numbered in document order, and each one's text
/// is a slice of the page's, so asking for an element's descendants or text costs nothing.
public final class HTMLDocument: Sendable {
  @usableFromInline
  struct Span: Sendable {
    @usableFromInline var start: Int32 = 0
    @usableFromInline var end: Int32 = 0
    /// A long value stays where it is in `source`. Other names and values are in `strings`.
    @usableFromInline var isInSource = false
    @inlinable var range: Range<Int> { Range(uncheckedBounds: (Int(start), Int(end))) }
  }

  @usableFromInline
  struct Node: Sendable {
    @usableFromInline var tag: Tag
    @usableFromInline var parent: Int32
    /// The number of the first element after this one's descendants.
    @usableFromInline var end: Int32 = 0
    @usableFromInline var text = Span()
    @usableFromInline var attributes = Span()
    @usableFromInline var name = Span()
    @usableFromInline var id = Span()
    @usableFromInline var classes = Span()
    var body = Span()
    /// A bit for each attribute, so that most questions about one that is absent need no search.
    @usableFromInline var attributeBits: UInt64 = 0

    @inlinable static func bit(first: UInt8, length: Int) -> UInt64 {
      1 &<< UInt64(truncatingIfNeeded: Int(first) &* 5 &+ length)
    }
  }

  @usableFromInline
  struct Attribute: Sendable {
    @usableFromInline var name: Span
    @usableFromInline var value: Span
  }

  /// The whole page as UTF-8.
  public let source: [UInt8]
  /// All text outside scripts and styles. White space is collapsed, blocks are parted by a line
  /// feed, and inline elements by `UInt8.seam`.
  public let text: [UInt8]
  /// False when parsing stopped at the limit of depth, size or time.
  public let isComplete: Bool
  @usableFromInline let nodes: [Node]
  @usableFromInline let attributes: [Attribute]
  /// The bytes of names and values.
  @usableFromInline let strings: [UInt8]
  @usableFromInline let filter: AttributeFilter?
  /// Where each piece of text starts, and the element that holds it.
  private let runs: [(start: Int32, node: Int32)]

  /// Positions are 32 bits wide, and converting may triple a page.
  private static let maximumBytes = 1 << 28

  /// For markup that is text already, whatever its meta tag says.
  public convenience init(utf8 text: some Sequence<UInt8>) {
    self.init(bytes: Array(text), contentType: "text/html; charset=utf-8")
  }

  public init(bytes: [UInt8], contentType: String? = nil, filter: AttributeFilter? = nil) {
    self.filter = filter
    let bytes = bytes.count > Self.maximumBytes ? [] : bytes
    let label = PageEncoding.label(of: bytes, contentType: contentType)
    source = TextEncoding(of: bytes, label: label).utf8(from: bytes)
    let builder = TreeBuilder.parse(source, filter: filter)
    text = builder.tree.text.bytes
    nodes = builder.tree.nodes
    attributes = builder.tree.attributes
    strings = builder.tree.strings
    runs = builder.tree.runs
    isComplete = builder.isComplete
  }

  @inlinable subscript(span: Span) -> Bytes {
    span.isInSource ? source[span.range] : strings[span.range]
  }

  /// Stands for the document itself, above `html`.
  @inlinable public var root: Element { Element(document: self, index: 0) }
  public var hasAllAttributes: Bool { filter == nil }
  @inlinable public var elementCount: Int { nodes.count }

  /// The innermost element round that position of `text`.
  public func element(at offset: Int) -> Element {
    var low = 0
    var high = runs.count
    while low < high {
      let middle = (low + high) / 2
      if runs[middle].start <= offset { low = middle + 1 } else { high = middle }
    }
    return low == 0 ? root : Element(document: self, index: Int(runs[low - 1].node))
  }
}
