/// One element of an `HTMLDocument`.
public struct Element: Sendable, Equatable {
  public let document: HTMLDocument
  /// Its number in document order.
  public let index: Int

  @inlinable init(document: HTMLDocument, index: Int) {
    self.document = document
    self.index = index
  }

  @inlinable public static func == (left: Element, right: Element) -> Bool {
    left.index == right.index
  }

  @inlinable public var tag: Tag { document.nodes[index].tag }
  public var name: String {
    tag == .other ? document[document.nodes[index].name].string : tag.rawValue
  }
  @inlinable public var id: Bytes { document[document.nodes[index].id] }
  @inlinable public var classes: Bytes { document[document.nodes[index].classes] }
  @inlinable public var textRange: Range<Int> { document.nodes[index].text.range }
  @inlinable public var text: Bytes { document.text[textRange] }
  /// The source of a script or a style.
  public var body: Bytes { document.source[document.nodes[index].body.range] }

  /// The value of an attribute, whose name is given in lower case.
  @inlinable @inline(__always) public subscript(name: StaticString) -> Bytes? {
    assert(document.filter?.keeps(name) != false, "The document was parsed without \(name).")
    let bit = HTMLDocument.Node.bit(first: name.utf8Start[0], length: name.utf8CodeUnitCount)
    return document.nodes[index].attributeBits & bit == 0 ? nil : search(forAttribute: name)
  }

  @usableFromInline func search(forAttribute name: StaticString) -> Bytes? {
    for position in document.nodes[index].attributes.range
    where Int(document.attributes[position].name.end - document.attributes[position].name.start)
      == name.utf8CodeUnitCount
    {
      let attribute = document.attributes[position]
      if document[attribute.name].begins(name) { return document[attribute.value] }
    }
    return nil
  }

  var attributeCount: Int { document.nodes[index].attributes.range.count }

  func value(ofAttribute name: Bytes) -> Bytes? {
    let attribute = document.attributes[document.nodes[index].attributes.range].first {
      document[$0.name] == name
    }
    return attribute.map { document[$0.value] }
  }

  /// The same as `classes.holds`, but quick enough to ask of every element.
  public func classesHold(_ part: StaticString) -> Bool {
    let span = document.nodes[index].classes
    guard span.range.count >= part.utf8CodeUnitCount else { return false }
    func isIn(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
      UnsafeBufferPointer(rebasing: bytes[span.range]).find(part) != nil
    }
    return span.isInSource
      ? document.source.withUnsafeBufferPointer(isIn)
      : document.strings.withUnsafeBufferPointer(isIn)
  }

  public func hasClass(_ name: StaticString) -> Bool {
    classesHold(name) && classes.hasWord(name)
  }

  @inlinable public func hasID(_ name: StaticString) -> Bool {
    document.nodes[index].id.range.count == name.utf8CodeUnitCount && id.begins(name)
  }

  @inlinable public var parent: Element? {
    index == 0 ? nil : Element(document: document, index: Int(document.nodes[index].parent))
  }

  /// This element and then its ancestors.
  @inlinable public var lineage: some Sequence<Element> { sequence(first: self) { $0.parent } }

  @inlinable public var descendants: Elements {
    Elements(document: document, indices: index + 1..<end)
  }

  public var children: some Sequence<Element> {
    sequence(state: descendants.first) { next in
      defer { next = next?.nextSibling }
      return next
    }
  }

  public var nextSibling: Element? {
    end < parent?.end ?? 0 ? Element(document: document, index: end) : nil
  }

  /// True for the element itself too.
  @inlinable public func contains(_ other: Element) -> Bool {
    other.index >= index && other.index < end
  }

  public func commonAncestor(with other: Element) -> Element {
    lineage.first { $0.contains(other) } ?? document.root
  }

  public func first(id: StaticString) -> Element? { descendants.first { $0.hasID(id) } }
  public func first(class name: StaticString) -> Element? {
    descendants.first { $0.hasClass(name) }
  }
  public func first(_ tag: Tag) -> Element? { descendants.first { $0.tag == tag } }

  @inlinable var end: Int { Int(document.nodes[index].end) }
}

/// A run of elements in document order.
public struct Elements: RandomAccessCollection, Sendable {
  @usableFromInline let document: HTMLDocument
  public let indices: Range<Int>

  @inlinable init(document: HTMLDocument, indices: Range<Int>) {
    self.document = document
    self.indices = indices
  }

  @inlinable public var startIndex: Int { indices.lowerBound }
  @inlinable public var endIndex: Int { indices.upperBound }
  @inlinable public subscript(index: Int) -> Element { Element(document: document, index: index) }
}
