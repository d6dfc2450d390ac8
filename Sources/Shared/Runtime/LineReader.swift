import Glibc

/// Splits what a descriptor delivers into lines of limited length.
public struct LineReader: Sendable {
  public struct LineTooLong: Error, CustomStringConvertible {
    public let limit: Int
    public var description: String { "A line is longer than the limit of \(limit) bytes." }
  }

  public var limit: Int
  private let source: Descriptor
  private var buffer: [UInt8] = []
  private var lineStart = 0
  private var searched = 0

  public init(_ source: Descriptor, limit: Int) {
    self.source = source
    self.limit = limit
  }

  /// All that has been read from the descriptor so far has been given out.
  public var isCaughtUp: Bool { lineStart == buffer.count }

  /// The next line without its ending, or nil at the end. An unfinished last line is dropped: its
  /// writer died.
  public mutating func next() async throws -> [UInt8]? {
    while true {
      let end = nextLineFeed()
      guard (end ?? buffer.count) - lineStart <= limit else { throw LineTooLong(limit: limit) }
      if let end {
        let line = Array(buffer[lineStart..<end])
        lineStart = end + 1
        searched = lineStart
        return line
      }
      if lineStart > 0 { buffer = Array(buffer[lineStart...]) }
      lineStart = 0
      searched = buffer.count
      guard let more = try await source.read() else { return nil }
      buffer += more
    }
  }

  private func nextLineFeed() -> Int? {
    buffer.withUnsafeBytes { bytes in
      guard let base = bytes.baseAddress,
        let found = memchr(base + searched, 10, bytes.count - searched)
      else {
        return nil
      }
      return UnsafeRawPointer(found) - base
    }
  }
}
