import CXML2

/// An element of a small XML document, copied out of libxml2. Names have no namespace prefix.
public struct XMLTree: Sendable, Equatable {
  public static let maximumDepth = 64

  public let name: String
  public private(set) var attributes: [String: String] = [:]
  public private(set) var children: [XMLTree] = []
  /// The text directly inside this element, CDATA included.
  public private(set) var text = ""

  /// Reads the root element. Nothing is fetched, and a document that declares entities is refused.
  public init(parsing bytes: [UInt8]) throws(XMLError) {
    guard LibXML.isInitialized, let length = Int32(exactly: bytes.count) else { throw .malformed }
    let options =
      XML_PARSE_NONET.rawValue | XML_PARSE_NOERROR.rawValue | XML_PARSE_NOWARNING.rawValue
    let document = bytes.withUnsafeBytes { buffer in
      xmlReadMemory(
        buffer.baseAddress?.assumingMemoryBound(to: CChar.self),
        length,
        nil,
        nil,
        Int32(options)
      )
    }
    defer { xmlFreeDoc(document) }
    guard let document, let root = xmlDocGetRootElement(document) else { throw .malformed }
    guard document.pointee.intSubset?.pointee.entities == nil else { throw .declaresEntities }
    try self.init(root, depth: 1)
  }

  private init(_ node: xmlNodePtr, depth: Int) throws(XMLError) {
    guard depth <= Self.maximumDepth else { throw .tooDeep }
    name = String(cString: node.pointee.name)
    var attribute = node.pointee.properties
    while let current = attribute?.pointee {
      attributes[String(cString: current.name)] =
        current.children?.pointee.content.map { String(cString: $0) } ?? ""
      attribute = current.next
    }
    var child = node.pointee.children
    while let current = child {
      switch current.pointee.type {
      case XML_ELEMENT_NODE: children.append(try XMLTree(current, depth: depth + 1))
      case XML_TEXT_NODE, XML_CDATA_SECTION_NODE:
        text += current.pointee.content.map { String(cString: $0) } ?? ""
      default: break
      }
      child = current.pointee.next
    }
  }

  public func child(named name: String) -> XMLTree? { children.first { $0.name == name } }

  /// The elements of that name at any depth, in document order.
  public func descendants(named name: String) -> [XMLTree] {
    children.flatMap { ($0.name == name ? [$0] : []) + $0.descendants(named: name) }
  }
}

public enum XMLError: String, Error, CustomStringConvertible {
  case malformed = "The document is not well-formed XML."
  case declaresEntities = "The XML document declares entities, which are not allowed."
  case tooDeep = "The XML document is nested too deeply."

  public var description: String { rawValue }
}

enum LibXML {
  /// libxml2 must set up its globals once, before two threads use it.
  static let isInitialized = {
    xmlInitParser()
    return true
  }()
}
