import FoundationEssentials

/// Carries DevTools messages to and from one browser.
protocol BrowserConnection: Actor {
  /// The address of this machine that the browser can reach.
  nonisolated var guardHost: String { get }
  func send(_ message: [UInt8])
  /// The messages that have arrived, which may be none yet. Nil at the end.
  func receive() async -> [[UInt8]]?
  /// Returns a sentence on how it ended.
  func close() async -> String
}

/// Chromium's DevTools protocol: commands with their replies, and each page's events.
actor DevTools {
  /// A command's named values.
  struct Parameters: Encodable, Sendable, ExpressibleByDictionaryLiteral {
    private let values: [(String, any Encodable & Sendable)]

    init(dictionaryLiteral values: (String, any Encodable & Sendable)...) {
      self.values = values
    }

    func encode(to encoder: any Encoder) throws {
      var container = encoder.container(keyedBy: Name.self)
      for (name, value) in values { try container.encode(value, forKey: Name(stringValue: name)) }
    }
  }

  struct Event: Sendable {
    let method: String
    fileprivate let text: Data

    func parameters<Fields: Decodable>(as type: Fields.Type) -> Fields? {
      try? JSONDecoder().decode(Body<Fields>.self, from: text).params
    }
  }

  struct Nothing: Decodable {}

  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private struct Command: Encodable {
    let id: Int
    let method: String
    let params: Parameters
    let sessionId: String?
  }

  private struct Head: Decodable {
    let id: Int?
    let method: String?
    let sessionId: String?
  }

  private struct Body<Fields: Decodable>: Decodable {
    let params: Fields?
    let result: Fields?
    let error: Complaint?
  }

  private struct Complaint: Decodable {
    let message: String
  }

  static let messageLimit = 64 << 20

  nonisolated let connection: any BrowserConnection
  private var lastID = 0
  private var replies: [Int: AsyncStream<Data>.Continuation] = [:]
  private var pages: [String: AsyncStream<Event>.Continuation] = [:]
  /// How the browser ended, once it has.
  private(set) var ending: String?

  init(_ connection: any BrowserConnection) {
    self.connection = connection
  }

  /// Throws when the browser refuses the command, or is gone.
  @discardableResult
  func call<Fields: Decodable & Sendable>(
    _ method: String,
    _ parameters: Parameters = [:],
    session: String? = nil,
    as type: Fields.Type = Nothing.self
  ) async throws -> Fields {
    if let ending { throw WayError(ending) }
    lastID += 1
    let command = Command(id: lastID, method: method, params: parameters, sessionId: session)
    let (reply, sink) = AsyncStream.makeStream(of: Data.self)
    replies[command.id] = sink
    defer { replies[command.id] = nil }
    await connection.send(Array(try JSONEncoder().encode(command)))
    var answers = reply.makeAsyncIterator()
    guard let text = await answers.next(isolation: self) else {
      throw ending.map(WayError.init) ?? CancellationError()
    }
    let body = try? JSONDecoder().decode(Body<Fields>.self, from: text)
    guard let result = body?.result else {
      throw WayError("The browser refused \(method). \(body?.error?.message ?? "")")
    }
    return result
  }

  func events(of session: String) -> AsyncStream<Event> {
    let (events, sink) = AsyncStream.makeStream(of: Event.self)
    pages[session] = sink
    return events
  }

  func forget(_ session: String) {
    pages.removeValue(forKey: session)?.finish()
  }

  /// Hands out replies and events until the browser ends. Cancelling it ends the browser.
  func listen() async {
    while !Task.isCancelled, let messages = await connection.receive() {
      for message in messages { deliver(Data(message)) }
    }
    ending = await Task { [connection] in await connection.close() }.value
    for reply in replies.values { reply.finish() }
    for page in pages.values { page.finish() }
  }

  private func deliver(_ text: Data) {
    guard let head = try? JSONDecoder().decode(Head.self, from: text) else { return }
    if let id = head.id {
      replies[id]?.yield(text)
    } else if let method = head.method, let session = head.sessionId {
      pages[session]?.yield(Event(method: method, text: text))
    }
  }
}
