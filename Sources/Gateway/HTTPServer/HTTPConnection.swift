import CMicrohttpd
import Glibc
import Runtime
import Synchronization

/// One client's socket, and the request that it is on.
// Unchecked: `phase` is touched by libmicrohttpd's callbacks alone, `shared` is locked, and other
// threads use `handle` only to resume it, while it is suspended and so cannot be freed.
final class HTTPConnection: @unchecked Sendable {
  private enum Phase {
    case head(target: String)
    case admitting(ServedRequest, limit: Int, size: Int)
    case body(ServedRequest, limit: Int, received: Int)
    case discarding(then: ServedResponse)
    case answering
  }

  private struct Shared {
    /// When the client must have sent what it owes. Nil while it owes nothing.
    var deadline: ContinuousClock.Instant?
    /// Since when it has had no request under way.
    var idleSince: ContinuousClock.Instant? = .now
    /// Held from before a large body is read until it has been answered.
    var place: FairSemaphore.Place?
    var work: Task<Void, Never>?
    var response: ServedResponse?
    var stream: StreamedBody?
  }

  /// A client may not look at a reply before it has sent its body, so this much of a refused one is
  /// read and dropped.
  private static let mostDiscarded = 16 << 20

  private let handle: OpaquePointer
  private let socket: Int32
  private let peer: String
  private unowned let server: HTTPServer
  private let shared: Mutex<Shared>
  private var phase = Phase.answering
  private var hasUnreadBody = false

  init(_ handle: OpaquePointer, of server: HTTPServer) {
    self.handle = handle
    self.server = server
    socket = magpie_connection_socket(handle)
    peer = magpie_connection_peer(handle).flatMap { SocketAddress($0)?.host } ?? "127.0.0.1"
    shared = Mutex(Shared(deadline: .now + server.limits.sendingTime))
  }

  func begin(target: String) {
    phase = .head(target: target)
    shared.withLock { $0.deadline = .now + server.limits.sendingTime }
  }

  /// Called once for the headers, once for each piece of the body, once at its end, and again after
  /// a resume.
  func advance(method: UnsafePointer<CChar>, upload: UnsafeRawBufferPointer) -> MHD_Result {
    switch phase {
    case .head(let target):
      return admit(
        ServedRequest(
          method: String(cString: method),
          target: target,
          headers: headers(),
          peer: peer
        )
      )
    case .admitting(let request, let limit, let size):
      guard let refusal = shared.withLock({ $0.response.take() }) else {
        return expectBody(of: request, limit: limit)
      }
      return refuse(bodyOf: size, with: refusal)
    case .discarding(let refusal):
      return upload.isEmpty ? send(refusal) : .YES
    case .body(var request, let limit, var received) where !upload.isEmpty:
      phase = .answering  // Leaves one reference to the body, so that it grows in place.
      received += upload.count
      if received <= limit, !keep(upload, in: &request) { return .NO }
      phase = .body(request, limit: limit, received: received)
      let earned = Duration.seconds(upload.count) / server.limits.bodyBytesPerSecond
      shared.withLock { shared in
        guard let deadline = shared.deadline else { return }
        shared.deadline = min(deadline + earned, .now + server.limits.idleTime)
      }
      // No reply can be sent in the middle of a chunked body, so a little excess is read and
      // dropped first.
      return received <= limit + Self.mostDiscarded ? .YES : .NO
    case .body(let request, let limit, let received):
      phase = .answering
      return received > limit
        ? send(server.responder.refuseBody(of: request, over: limit)) : answer(request)
    case .answering:
      return shared.withLock { $0.response.take() }.map(send) ?? .NO
    }
  }

  func end() {
    phase = .answering
    shared.withLock { shared in
      shared.stream?.cancel()
      shared = Shared(deadline: .now + server.limits.idleTime)
    }
  }

  func closed() {
    shared.withLock { shared in
      shared.deadline = nil
      shared.place = nil
    }
    // Closing over unread bytes resets the connection, and the client would never see why it was
    // refused.
    guard hasUnreadBody, let rest = try? Descriptor(duplicating: socket) else { return }
    Task {
      try? await withDeadline(.seconds(2)) {
        while !Task.isCancelled, try await rest.read() != nil {}
      }
    }
  }

  /// libmicrohttpd's own timeout restarts with every byte, so it never catches a client that drips.
  func dropIfOverdue() {
    shared.withLock {
      if let deadline = $0.deadline, deadline < .now { shutdown(socket, Int32(SHUT_RDWR)) }
    }
  }

  var idleSince: ContinuousClock.Instant? { shared.withLock { $0.idleSince } }

  func drop() {
    shared.withLock { $0.idleSince = nil }
    shutdown(socket, Int32(SHUT_RDWR))
  }

  /// Ends a stream, and with `force` a running request too. True while either is still going.
  func windDown(force: Bool) -> Bool {
    shared.withLock { shared in
      if force { shared.work?.cancel() }
      shared.stream?.cancel()
      return shared.work != nil || shared.response != nil || shared.stream?.isFinished == false
    }
  }

  private func admit(_ request: ServedRequest) -> MHD_Result {
    phase = .answering
    shared.withLock { $0.idleSince = nil }
    var headSize = request.target.utf8.count
    for (name, value) in request.headers { headSize += name.utf8.count + value.utf8.count }
    guard headSize <= server.limits.headerBytes else { return send(ServedResponse(status: 431)) }
    let limit = server.responder.bodyLimit(for: request)
    // A length that is no number is too large for one.
    let declaredSize = Int(request.headers["content-length", default: "0"]) ?? .max
    if declaredSize > limit {
      hasUnreadBody = true
      return send(server.responder.refuseBody(of: request, over: limit))
    }
    let isChunked = request.headers["transfer-encoding"] != nil
    let size = isChunked ? limit : declaredSize
    guard size > LargeBodies.smallest else { return expectBody(of: request, limit: limit) }
    phase = .admitting(request, limit: limit, size: size)
    return suspend { await self.takePlace(for: request, size: size) }
  }

  /// Returns the refusal, if there is one.
  private func takePlace(for request: ServedRequest, size: Int) async -> ServedResponse? {
    switch await server.responder.admission(of: request) {
    case .refused(let refusal):
      return refusal
    case .sender(let sender):
      let place = await server.largeBodies.place(forBodyOf: size, from: sender)
      shared.withLock { $0.place = place }
      return place == nil ? server.responder.refuseAsBusy(request) : nil
    }
  }

  private func refuse(bodyOf size: Int, with refusal: ServedResponse) -> MHD_Result {
    shared.withLock { shared in
      shared.deadline = .now + server.limits.sendingTime
      shared.idleSince = .now
    }
    guard size > Self.mostDiscarded else {
      phase = .discarding(then: refusal)
      return .YES
    }
    phase = .answering
    hasUnreadBody = true
    return send(refusal)
  }

  private func expectBody(of request: ServedRequest, limit: Int) -> MHD_Result {
    var request = request
    if server.responder.isUpload(request) { request.upload = Spool() }
    phase = .body(request, limit: limit, received: 0)
    shared.withLock { $0.deadline = .now + server.limits.sendingTime }
    return .YES
  }

  /// False when there is no room on the disk.
  private func keep(_ bytes: UnsafeRawBufferPointer, in request: inout ServedRequest) -> Bool {
    guard let file = request.upload else {
      request.body += bytes
      return true
    }
    guard !file.isOnDisk || Spool.bytesOnDisk < server.limits.bytesOnDisk else { return false }
    return (try? file.append(bytes)) != nil
  }

  private func answer(_ request: ServedRequest) -> MHD_Result {
    suspend { [responder = server.responder] in
      let response = await responder.respond(to: request)
      self.shared.withLock { $0.place = nil }
      return response
    }
  }

  /// libmicrohttpd calls `advance` again when `work` is done.
  private func suspend(during work: @escaping @Sendable () async -> ServedResponse?) -> MHD_Result {
    guard !server.isStopping.load(ordering: .sequentiallyConsistent) else { return .NO }
    MHD_suspend_connection(handle)
    shared.withLock { shared in
      shared.deadline = nil
      shared.work = Task(executorPreference: EventLoop.shared) { [driver = server.driver] in
        let response = await work()
        self.shared.withLock { shared in
          shared.response = response
          shared.work = nil
        }
        driver.resume(self.handle)
      }
    }
    return .YES
  }

  private func send(_ response: ServedResponse) -> MHD_Result {
    let reply: OpaquePointer?
    switch response.body {
    case .bytes(var bytes):
      reply = MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
    case .file(let file):
      guard let number = file.duplicateFile() else { return .NO }
      reply = MHD_create_response_from_fd64(UInt64(file.count), number)
    case .stream(let pieces):
      let stream = StreamedBody(pieces, on: handle, of: server.driver)
      shared.withLock { $0.stream = stream }
      reply = stream.makeResponse()
    }
    defer { MHD_destroy_response(reply) }
    // libmicrohttpd refuses a value with a line break, so text cannot add a header.
    for (name, value) in response.headers { MHD_add_response_header(reply, name, value) }
    return MHD_queue_response(handle, UInt32(response.status), reply)
  }

  private func headers() -> [String: String] {
    var headers: [String: String] = [:]
    let collect: MHD_KeyValueIterator = { headers, _, name, value in
      guard let headers = headers?.assumingMemoryBound(to: [String: String].self), let name,
        let value
      else {
        return .YES
      }
      headers.pointee.merge([String(cString: name).lowercased(): String(cString: value)]) {
        earlier,
        later in "\(earlier), \(later)"
      }
      return .YES
    }
    withUnsafeMutablePointer(to: &headers) {
      _ = MHD_get_connection_values(handle, .HEADER_KIND, collect, $0)
    }
    return headers
  }
}
