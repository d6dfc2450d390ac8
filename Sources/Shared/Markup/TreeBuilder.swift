import CXML2
import Glibc

/// Runs libxml2's HTML parser over a page's skeleton, and collects its events in a `FlatTree`.
final class TreeBuilder {
  // libxml2 takes quadratic time on deep nesting and on tags with very many attributes.
  private static let maximumDepth = 1024
  private static let maximumElements = 300_000
  private static let processorSeconds = 1.0

  // One thread fills it, and checking that on each of the parser's events would cost more than many
  // of them.
  @exclusivity(unchecked) var tree: FlatTree
  @exclusivity(unchecked) private(set) var isComplete = true
  private var unread: Bytes
  private let deadline = TreeBuilder.threadTime() + TreeBuilder.processorSeconds
  private var reads = 0

  private init(_ source: [UInt8], filter: AttributeFilter?) {
    let skeleton = Skeleton(source, filter: filter)
    tree = FlatTree(source: source, skeleton: skeleton)
    unread = skeleton.markup[...]
  }

  static func parse(_ source: [UInt8], filter: AttributeFilter?) -> TreeBuilder {
    let builder = TreeBuilder(source, filter: filter)
    defer { builder.tree.finish() }
    guard LibXML.isInitialized, let parser = htmlNewParserCtxt() else { return builder }
    defer { htmlFreeParserCtxt(parser) }
    var events = xmlSAXHandler()
    events.startElement = { parser, name, attributes in
      guard let name else { return }
      TreeBuilder.building(for: parser) { builder in
        builder.tree.open(name, attributes: attributes)
        builder.isComplete =
          builder.tree.depth < TreeBuilder.maximumDepth
          && builder.tree.nodes.count < TreeBuilder.maximumElements
      }
    }
    events.endElement = { parser, _ in
      TreeBuilder.building(for: parser) { $0.tree.close() }
    }
    events.characters = { parser, bytes, count in
      TreeBuilder.building(for: parser) {
        $0.tree.add(UnsafeBufferPointer(start: bytes, count: Int(count)))
      }
    }
    events.ignorableWhitespace = events.characters
    parser.pointee.sax.pointee = events
    parser.pointee._private = Unmanaged.passUnretained(builder).toOpaque()
    let options = [
      HTML_PARSE_NONET, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING, HTML_PARSE_IGNORE_ENC,
    ]
    let read: xmlInputReadCallback = { context, buffer, capacity in
      guard let context else { return 0 }
      let builder = Unmanaged<TreeBuilder>.fromOpaque(context).takeUnretainedValue()
      return Int32(
        builder.read(into: UnsafeMutableRawBufferPointer(start: buffer, count: Int(capacity)))
      )
    }
    let flags = Int32(options.reduce(0) { $0 | $1.rawValue })
    xmlFreeDoc(htmlCtxtReadIO(parser, read, nil, parser.pointee._private, nil, "UTF-8", flags))
    return builder
  }

  /// Ending the input is the one way to stop the parser that works in the middle of a tag.
  private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    reads += 1
    if reads % 8 == 0, Self.threadTime() > deadline { isComplete = false }
    guard isComplete else { return 0 }
    var part = unread.prefix(buffer.count)
    // libxml2 cuts a long attribute short when a numeric reference in it is split between two
    // reads.
    if part.count < unread.count, let end = part.lastIndex(where: { $0.is(">") }) {
      part = part[...end]
    }
    part.withUnsafeBytes { buffer.copyMemory(from: $0) }
    unread = unread.dropFirst(part.count)
    return part.count
  }

  /// Does nothing once a limit is reached. The builder outlives the parser, so no event needs to
  /// retain it.
  private static func building(for parser: UnsafeMutableRawPointer?, _ work: (TreeBuilder) -> Void)
  {
    guard let builder = parser?.assumingMemoryBound(to: htmlParserCtxt.self).pointee._private else {
      return
    }
    Unmanaged<TreeBuilder>.fromOpaque(builder)._withUnsafeGuaranteedRef {
      if $0.isComplete { work($0) }
    }
  }

  private static func threadTime() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
}
