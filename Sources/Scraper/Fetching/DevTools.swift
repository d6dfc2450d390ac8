import FoundationEssentials
import Runtime

/// Chromium's DevTools protocol over a pipe: JSON messages, each ended by a zero byte.
actor DevTools {
  /// The few fields of replies and events that rendering needs.
  struct Message: Decodable {
    struct Fields: Decodable {
      struct Request: Decodable {
        let url: String
        let method: String
        let headers: [String: String]
        let postData: String?
      }
      struct Evaluated: Decodable {
        let value: String?
      }
      var targetId: String?
      var sessionId: String?
      var requestId: String?
      var resourceType: String?
      var request: Request?
      var result: Evaluated?
    }
    let id: Int?
    let method: String?
    let params: Fields?
    let result: Fields?
  }

  private struct Command<Parameters: Encodable>: Encodable {
    let id: Int
    let method: String
    let params: Parameters
    let sessionId: String?
  }

  private static let messageLimit = 64 << 20

  private let browser: Subprocess
  private var lastID = 0
  private var waiting: [Int: CheckedContinuation<Message.Fields?, Never>] = [:]
  private var lastWrite: Task<Void, Never>?
  private var isClosed = false

  init(browser: Subprocess) {
    self.browser = browser
  }

  /// Nil when the browser refuses the command; throws when it is gone.
  @discardableResult
  func call(_ method: String, _ parameters: some Encodable & Sendable, session: String? = nil) async throws -> Message
    .Fields?
  {
    lastID += 1
    let id = lastID
    let bytes =
      Array(try JSONEncoder().encode(Command(id: id, method: method, params: parameters, sessionId: session))) + [0]
    // A pipe takes one writer at a time.
    lastWrite = Task { [lastWrite, browser] in
      await lastWrite?.value
      try? await browser.write(bytes)
    }
    let reply = isClosed ? nil : await withCheckedContinuation { waiting[id] = $0 }
    guard !isClosed else { throw RenderError("Chromium ended before the page was ready.") }
    return reply
  }

  /// Hands out replies and events until the browser ends.
  func listen(events: AsyncStream<Message>.Continuation) async {
    var pending: [UInt8] = []
    while pending.count < Self.messageLimit, let more = try? await browser.output.read() {
      for (index, part) in more.split(separator: 0, omittingEmptySubsequences: false).enumerated() {
        if index > 0, let message = try? JSONDecoder().decode(Message.self, from: Data(exchange(&pending, with: []))) {
          if let id = message.id {
            waiting.removeValue(forKey: id)?.resume(returning: message.result)
          } else {
            events.yield(message)
          }
        }
        pending += part
      }
    }
    isClosed = true
    for waiter in exchange(&waiting, with: [:]).values { waiter.resume(returning: nil) }
    events.finish()
  }
}
