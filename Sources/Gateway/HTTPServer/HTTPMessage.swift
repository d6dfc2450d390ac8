import Runtime

public struct ServedRequest: Sendable {
  public let method: String
  /// The path and query, exactly as sent.
  public let target: String
  /// Names are in lower case.
  public let headers: [String: String]
  public let peer: String
  public var body: [UInt8] = []
  /// In place of `body`, where the responder has asked for that.
  public var upload: Spool?

  public var path: String {
    String(target[..<(target.utf8.firstIndex(of: UInt8(ascii: "?")) ?? target.endIndex)])
  }
  public var query: [String: String] {
    target.utf8.firstIndex(of: UInt8(ascii: "?")).map {
      Self.formFields(in: target[target.utf8.index(after: $0)...])
    }
      ?? [:]
  }
  public var text: String { String(decoding: body, as: UTF8.self) }

  /// The fields of a query or an HTML form. Values of a repeated name are joined with commas.
  public static func formFields(in text: Substring) -> [String: String] {
    let pairs = text.utf8.split(separator: UInt8(ascii: "&")).map { field in
      let spaced = field.map { byte in byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte }
      let name = spaced.prefix { $0 != UInt8(ascii: "=") }
      return (percentDecoded(name), percentDecoded(spaced.dropFirst(name.count + 1)))
    }
    return Dictionary(pairs) { "\($0),\($1)" }
  }

  public static func percentDecoded(_ text: ArraySlice<UInt8>) -> String {
    let percent = UInt8(ascii: "%")
    guard text.contains(percent) else { return String(decoding: text, as: UTF8.self) }
    var bytes: [UInt8] = []
    var rest = text
    while let byte = rest.popFirst() {
      if byte == percent, let escaped = hexadecimalByte(rest.prefix(2)) {
        bytes.append(escaped)
        rest.removeFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func hexadecimalByte(_ text: ArraySlice<UInt8>) -> UInt8? {
    let digits = text.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
    return digits.count == 2 ? UInt8(digits[0] * 16 + digits[1]) : nil
  }
}

public struct ServedResponse: Sendable {
  public enum Body: Sendable {
    case bytes([UInt8])
    case file(Spool)
    /// Sent piece by piece. When the client leaves, the iteration is cancelled.
    case stream(AsyncStream<[UInt8]>)
  }

  public var status: Int
  public var headers: [(name: String, value: String)]
  public var body: Body

  public init(
    status: Int = 200,
    headers: [(name: String, value: String)] = [],
    body: Body = .bytes([])
  ) {
    self.status = status
    self.headers = headers
    self.body = body
  }
}

/// What an `HTTPServer` asks about each request.
public protocol HTTPResponder: Sendable {
  /// Asked when the headers are in, before any of the body is kept.
  func bodyLimit(for request: ServedRequest) -> Int
  /// Whether the body is a file, which need not fit in memory.
  func isUpload(_ request: ServedRequest) -> Bool
  func refuseBody(of request: ServedRequest, over limit: Int) -> ServedResponse
  /// Asked before any of a large body is read.
  func admission(of request: ServedRequest) async -> Admission
  /// For a large body that found no place.
  func refuseAsBusy(_ request: ServedRequest) -> ServedResponse
  func respond(to request: ServedRequest) async -> ServedResponse
}

public enum Admission: Sendable {
  /// The body counts against this sender's share.
  case sender(String)
  case refused(ServedResponse)
}

extension HTTPResponder {
  public func isUpload(_ request: ServedRequest) -> Bool { false }
  public func admission(of request: ServedRequest) async -> Admission { .sender(request.peer) }
  public func refuseAsBusy(_ request: ServedRequest) -> ServedResponse {
    ServedResponse(status: 429)
  }
}

public struct HTTPLimits: Sendable {
  /// Request line and headers together.
  public var headerBytes = 16 << 10
  public var connections = 4096
  /// For the headers, and again for the body.
  public var sendingTime = Duration.seconds(10)
  /// A body earns one more second of `sendingTime` for this many bytes.
  public var bodyBytesPerSecond = 8 << 10
  /// For all uploads and downloads that are under way together.
  public var bytesOnDisk = 2 << 30
  public var idleTime = Duration.seconds(60)

  public init() {}
}
