import CXML2

/// An element of a small XML document, copied out of libxml2. Names have no namespace prefix.
public struct XMLTree: Sendable, Equatable {
  public let name: String
  public private(set) var attributes: [String: String] = [:]
  public internal(set) var children: [XMLTree] = []
  /// The text directly inside this element, CDATA included.
  public internal(set) var text = ""

  /// Reads the root element.
  public init(parsing bytes: [UInt8]) throws(XMLError) {
    self = try XMLReader(bytes).rest()
  }

  /// Without its content.
  init(_ node: xmlNodePtr) {
    name = String(cString: node.pointee.name)
    var attribute = node.pointee.properties
    while let current = attribute?.pointee {
      attributes[String(cString: current.name)] =
        current.children?.pointee.content.map { String(cString: $0) } ?? ""
      attribute = current.next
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
  case tooLarge = "The XML document has too many elements or attributes."

  public var description: String { rawValue }
}

enum LibXML {
  /// libxml2 must set up its globals once, before two threads use it.
  static let isInitialized = {
    xmlInitParser()
    return true
  }()
}
