import Runtime
import Synchronization

/// The server's side of one connection.
final class ServerConnection: Sendable {
  private struct Running {
    let task: Task<Void, Never>
    /// Nil for a stream, which runs until either side ends it.
    var deadline: ContinuousClock.Instant?

    var isStream: Bool { deadline == nil }

    var isOverdue: Bool {
      guard let deadline else { return false }
      return deadline < .now
    }
  }

  private static let uploadsAtOnce = 64
  /// In seconds.
  private static let usualDeadline = 30
  private static let longestDeadline = 60 * 60

  private let socket: Descriptor
  private let writer: FrameWriter
  private let secret: String?
  private let handler: WireServer.Handler
  private let running = Mutex<[Int: Running]>([:])

  init(_ socket: Descriptor, secret: String?, handler: @escaping WireServer.Handler) throws {
    self.socket = socket
    writer = try FrameWriter(socket)
    self.secret = secret
    self.handler = handler
  }

  /// Returns when the connection has ended, with the reason if the peer broke the protocol.
  func serve() async -> String? {
    let watchdog = Task {
      await repeating(every: .seconds(1)) { cancel(where: \.isOverdue) }
    }
    defer { watchdog.cancel() }
    var refusal: String?
    do {
      if let lines = try await withDeadline(.seconds(5), { try await self.greet() }) {
        try await readRequests(lines)
      }
    } catch is CancellationError, is SystemError {
    } catch {
      refusal = "\(error)"
      var frame = FrameBuilder(.error)
      frame.add("message", refusal)
      writer.send(frame)
    }
    // The peer may only have closed its sending side, as socat does, so what is running still gets
    // its answer.
    await Task {
      try? await withDeadline(.seconds(10)) {
        while !self.running.withLock({ $0.isEmpty }) {
          self.cancel(where: \.isStream)
          try await Task.sleep(for: .milliseconds(10))
        }
      }
    }.value
    cancel { _ in true }
    let lastResort = Task { [socket] in
      try await Task.sleep(for: .seconds(2))
      socket.shutDown()
    }
    await writer.drain()
    lastResort.cancel()
    socket.shutDown()
    return refusal
  }

  private func greet() async throws -> LineReader? {
    var lines = LineReader(socket, limit: WireLimits.greetingLine)
    guard let line = try await lines.next() else { return nil }
    let hello = try Frame(parsing: line)
    guard hello.kind == .hello, let version = hello.number("version"), version >= 1 else {
      throw WireError(#"Start with {"type":"hello","version":1}."#)
    }
    if let secret, !matches(hello.text("secret") ?? "", secret) {
      throw WireError("The secret differs from the server's MAGPIE_SERVER_SECRET.")
    }
    var reply = FrameBuilder(.hello)
    reply.add("version", min(version, WireLimits.version))
    reply.add("release", Release.version)
    writer.send(reply)
    lines.limit = WireLimits.line
    return lines
  }

  /// Looks at every byte, so that the time taken tells nothing about where the two differ.
  private func matches(_ given: String, _ secret: String) -> Bool {
    var differingBits = given.utf8.count ^ secret.utf8.count
    for (left, right) in zip(given.utf8, secret.utf8) { differingBits |= Int(left ^ right) }
    return differingBits == 0
  }

  private func readRequests(_ lines: consuming LineReader) async throws {
    var uploads: [Int: (request: WireRequest, body: PartialBody)] = [:]
    while let line = try await lines.next() {
      try Task.checkCancellation()
      let frame = try Frame(parsing: line)
      guard let kind = frame.kind else { continue }
      guard let id = frame.id else {
        throw WireError("A \(kind) frame needs a whole number as its id.")
      }
      switch kind {
      case .request:
        guard let size = frame.number("size") else {
          try start(request(in: frame), id: id)
          continue
        }
        guard uploads.count < Self.uploadsAtOnce else {
          refuseUpload(id)
          continue
        }
        uploads[id] = (request(in: frame), try PartialBody(size: size))
      case .chunk:
        try uploads[id]?.body.append(frame)
      case .cancel:
        uploads[id] = nil
        running.withLock { $0[id] }?.task.cancel()
      default:
        throw WireError("A server takes no \(kind) frame.")
      }
      if uploads[id]?.body.isComplete == true, var upload = uploads.removeValue(forKey: id) {
        upload.request.body = .binary(upload.body.bytes)
        try start(upload.request, id: id)
      }
    }
  }

  /// Its chunks are then ignored, and the other requests on this connection go on.
  private func refuseUpload(_ id: Int) {
    let problem = """
      {"type":"about:blank","title":"Service Unavailable","status":503,"code":"unavailable",\
      "detail":"Too many uploads are under way. Try again in a moment."}
      """
    var head = FrameBuilder(.response, id: id)
    head.add("status", 503)
    writer.send(head.with(.json(Array(problem.utf8))))
  }

  private func request(in frame: Frame) -> WireRequest {
    let deadline = frame.number("deadline") ?? Self.usualDeadline
    return WireRequest(
      operation: frame.text("operation") ?? "",
      path: frame.texts("path"),
      query: frame.fields("query"),
      headers: frame.fields("headers"),
      client: frame.text("client") ?? "127.0.0.1",
      trace: frame.text("trace"),
      deadline: min(max(deadline, 1), Self.longestDeadline),
      body: frame.json("body").map(WireBody.json) ?? .none
    )
  }

  private func start(_ request: WireRequest, id: Int) throws {
    try running.withLock { running in
      guard running[id] == nil else {
        throw WireError("Request \(id) is still running; use a new id.")
      }
      running[id] = Running(
        task: Task(executorPreference: EventLoop.shared) { await self.answer(request, id: id) },
        deadline: .now + .seconds(request.deadline)
      )
    }
  }

  private func answer(_ request: WireRequest, id: Int) async {
    defer { running.withLock { $0[id] = nil } }
    var response = await handler(request)
    // What is too long for a line goes in chunks.
    if case .json(let json) = response.body, json.count > WireLimits.line / 2 {
      response.body = .binary(Spool(json))
      response.headers["Content-Type"] = "application/json"
    }
    var head = FrameBuilder(.response, id: id)
    head.add("status", response.status)
    head.add("headers", response.headers)
    await writer.send(head, body: response.body, id: id)
    withExtendedLifetime(response.place.take()) {}
    guard case .events(let events) = response.body else { return }
    running.withLock { $0[id]?.deadline = nil }
    for await event in events {
      var frame = FrameBuilder(.event, id: id)
      frame.add("name", event.name)
      frame.add("body", json: event.json)
      writer.send(frame)
    }
    writer.send(FrameBuilder(.end, id: id))
  }

  private func cancel(where isDue: (Running) -> Bool) {
    let requests = running.withLock { Array($0.values) }
    for request in requests where isDue(request) { request.task.cancel() }
  }
}
