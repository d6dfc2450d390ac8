import CXML2

/// Hands out a document's elements one at a time, so that a long list is never held whole. Nothing
/// is fetched, and a document that declares entities is refused.
public final class XMLReader {
  private static let maximumDepth = 64
  /// Elements and attributes.
  private static let mostHeld = 500_000
  /// libxml2 takes quadratic time on one tag's attributes.
  private static let mostAttributes = 5000

  private var unread: Bytes
  private var reader: xmlTextReaderPtr?
  /// Each open element, and how much was held before it.
  private var open: [(element: XMLTree, heldBefore: Int)] = []
  private var held = 0
  /// Once the document is read. It lacks the elements that were handed out.
  public private(set) var root: XMLTree?

  public init(_ bytes: [UInt8]) throws(XMLError) {
    unread = bytes[...]
    guard LibXML.isInitialized else { throw .malformed }
    guard !Self.hasCrowdedTag(bytes) else { throw .tooLarge }
    let options =
      XML_PARSE_NONET.rawValue | XML_PARSE_NOERROR.rawValue | XML_PARSE_NOWARNING.rawValue
    let read: xmlInputReadCallback = { context, buffer, capacity in
      guard let context, !Task.isCancelled else { return -1 }
      let owner = Unmanaged<XMLReader>.fromOpaque(context).takeUnretainedValue()
      return owner.fill(UnsafeMutableRawBufferPointer(start: buffer, count: Int(capacity)))
    }
    let context = Unmanaged.passUnretained(self).toOpaque()
    reader = xmlReaderForIO(read, nil, context, nil, nil, Int32(options))
  }

  /// For a document that is text already, whatever encoding its declaration names.
  public convenience init(decoded text: String) throws(XMLError) {
    var bytes = text.utf8.drop(while: \.isBlank)
    if bytes.starts(with: "<?xml ".utf8) {
      bytes = bytes.drop { $0 != UInt8(ascii: ">") }.dropFirst()
    }
    try self.init(Array(bytes))
  }

  deinit { xmlFreeTextReader(reader) }

  /// The next element of that name below the root. Nil at the document's end.
  public func next(named name: String?) throws(XMLError) -> XMLTree? {
    while case let result = xmlTextReaderRead(reader), result != 0 {
      guard result == 1, let node = xmlTextReaderCurrentNode(reader) else { throw .malformed }
      guard try endsElement(adding: node), let (element, heldBefore) = open.popLast() else {
        continue
      }
      if open.isEmpty {
        root = element
      } else if element.name == name {
        held = heldBefore
        return element
      } else {
        open[open.count - 1].element.children.append(element)
      }
    }
    guard root != nil else { throw .malformed }
    return nil
  }

  /// Reads to the end, and gives the root with all that was not handed out.
  public func rest() throws(XMLError) -> XMLTree {
    guard try next(named: nil) == nil, let root else { throw .malformed }
    return root
  }

  private func endsElement(adding node: xmlNodePtr) throws(XMLError) -> Bool {
    guard node.pointee.doc?.pointee.intSubset?.pointee.entities == nil else {
      throw .declaresEntities
    }
    switch node.pointee.type {
    case XML_ELEMENT_NODE:
      if xmlTextReaderNodeType(reader) == XML_READER_TYPE_END_ELEMENT.rawValue { return true }
      let element = XMLTree(node)
      open.append((element, held))
      held += 1 + element.attributes.count
      guard open.count <= Self.maximumDepth else { throw .tooDeep }
      guard held <= Self.mostHeld else { throw .tooLarge }
      return xmlTextReaderIsEmptyElement(reader) == 1
    case XML_TEXT_NODE, XML_CDATA_SECTION_NODE:
      guard let content = node.pointee.content, !open.isEmpty else { return false }
      open[open.count - 1].element.text += String(cString: content)
      return false
    default:
      return false
    }
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int32 {
    let part = unread.prefix(buffer.count)
    part.withUnsafeBytes { buffer.copyMemory(from: $0) }
    unread = unread.dropFirst(part.count)
    return Int32(part.count)
  }

  /// No attribute holds a `<`, so each tag's lie between two of them.
  private static func hasCrowdedTag(_ bytes: [UInt8]) -> Bool {
    var equalsSigns = 0
    for byte in bytes {
      if byte.is("<") { equalsSigns = 0 }
      if byte.is("=") { equalsSigns += 1 }
      if equalsSigns > mostAttributes { return true }
    }
    return false
  }
}
