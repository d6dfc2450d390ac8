import Runtime
import Synchronization

/// The gateway's side of one connection.
final class ClientConnection: Sendable {
  private struct Waiting {
    let continuation: CheckedContinuation<WireResponse, any Error>
    let deadline: ContinuousClock.Instant
    var download: (head: WireResponse, body: PartialBody)?
  }

  private struct State {
    var waiting: [Int: Waiting] = [:]
    var streams: [Int: AsyncStream<WireEvent>.Continuation] = [:]
    var isClosed = false
  }

  let address: SocketAddress
  private let socket: Descriptor
  private let writer: FrameWriter
  private let linesAfterGreeting: LineReader
  private let state = Mutex(State())

  init(to address: SocketAddress, secret: String?) async throws {
    self.address = address
    socket = try await Descriptor(connectingTo: address)
    writer = try FrameWriter(socket)
    var hello = FrameBuilder(.hello)
    hello.add("version", WireLimits.version)
    hello.add("secret", secret)
    writer.send(hello)
    var lines = LineReader(socket, limit: WireLimits.line)
    guard let line = try await lines.next() else { throw WireClient.Failure.unavailable }
    let reply = try Frame(parsing: line)
    guard reply.kind == .hello else {
      throw WireError(reply.text("message") ?? "The server sent no greeting.")
    }
    linesAfterGreeting = lines
  }

  var waitingCount: Int { state.withLock { $0.waiting.count } }

  func send(_ request: WireRequest, id: Int) async throws -> WireResponse {
    var head = FrameBuilder(.request, id: id)
    head.add("operation", request.operation)
    head.add("client", request.client)
    head.add("trace", request.trace)
    head.add("deadline", request.deadline)
    head.add("path", request.path)
    head.add("query", request.query)
    head.add("headers", request.headers)
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        let isOpen = state.withLock { state in
          if !state.isClosed {
            state.waiting[id] = Waiting(
              continuation: continuation,
              deadline: .now + .seconds(request.deadline)
            )
          }
          return !state.isClosed
        }
        guard isOpen else { return continuation.resume(throwing: WireClient.Failure.unavailable) }
        let isUpload = if case .binary = request.body { true } else { false }
        guard isUpload || !writer.sendUnlessBusy(head.with(request.body)) else { return }
        Task { [head] in await writer.send(head, body: request.body, id: id) }
      }
    } onCancel: {
      abandon(id, because: .unavailable)
    }
  }

  /// Returns or throws when the connection ends; whatever still waits then fails.
  func readResponses() async throws {
    defer { close() }
    var lines = linesAfterGreeting
    while let line = try await lines.next() {
      let frame = try Frame(parsing: line, maximumDepth: 256)
      if frame.kind == .error {
        throw WireError(frame.text("message") ?? "The server ended the connection.")
      }
      if let id = frame.id { try receive(frame, id: id) }
    }
  }

  func failOverdueRequests() {
    let now = ContinuousClock.now
    let overdue = state.withLock { state in state.waiting.filter { $0.value.deadline < now }.keys }
    for id in overdue {
      abandon(id, because: .timedOut)
    }
  }

  private func receive(_ frame: Frame, id: Int) throws {
    switch frame.kind {
    case .response:
      var response = WireResponse(
        status: frame.number("status") ?? 502,
        headers: frame.fields("headers")
      )
      if let size = frame.number("size") {
        try state.withLock { $0.waiting[id]?.download = (response, try PartialBody(size: size)) }
        return finishDownloadIfComplete(id)
      }
      if frame.json("stream") != nil {
        response.body = openStream(id)
      } else if let json = frame.json("body") {
        response.body = .json(json)
      }
      takeWaiting(id)?.resume(returning: response)
    case .chunk:
      try state.withLock { try $0.waiting[id]?.download?.body.append(frame) }
      finishDownloadIfComplete(id)
    case .event:
      let event = WireEvent(
        name: frame.text("name") ?? "message",
        json: frame.json("body") ?? Array("null".utf8)
      )
      state.withLock { $0.streams[id] }?.yield(event)
    case .end:
      state.withLock { $0.streams.removeValue(forKey: id) }?.finish()
    default:
      break
    }
  }

  private func finishDownloadIfComplete(_ id: Int) {
    guard let download = state.withLock({ $0.waiting[id]?.download }), download.body.isComplete
    else { return }
    var response = download.head
    response.body = .binary(download.body.bytes)
    takeWaiting(id)?.resume(returning: response)
  }

  private func openStream(_ id: Int) -> WireBody {
    let (events, continuation) = AsyncStream<WireEvent>.makeStream(
      bufferingPolicy: .bufferingNewest(256)
    )
    continuation.onTermination = { [weak self] _ in
      if self?.state.withLock({ $0.streams.removeValue(forKey: id) }) != nil {
        self?.writer.send(FrameBuilder(.cancel, id: id))
      }
    }
    state.withLock { $0.streams[id] = continuation }
    return .events(events)
  }

  private func abandon(_ id: Int, because failure: WireClient.Failure) {
    guard let continuation = takeWaiting(id) else { return }
    writer.send(FrameBuilder(.cancel, id: id))
    continuation.resume(throwing: failure)
  }

  private func takeWaiting(_ id: Int) -> CheckedContinuation<WireResponse, any Error>? {
    state.withLock { $0.waiting.removeValue(forKey: id) }?.continuation
  }

  private func close() {
    socket.shutDown()
    let last = state.withLock { state in
      defer { state = State(isClosed: true) }
      return state
    }
    for waiting in last.waiting.values {
      waiting.continuation.resume(throwing: WireClient.Failure.unavailable)
    }
    for stream in last.streams.values { stream.finish() }
  }
}
