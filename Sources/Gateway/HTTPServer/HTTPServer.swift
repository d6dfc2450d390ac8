import CMicrohttpd
import Glibc
import Runtime
import Synchronization

/// libmicrohttpd. A connection is suspended while a Swift task answers it.
// Unchecked: `watchdog` is written in `init` alone.
public final class HTTPServer: @unchecked Sendable {
  public let address: SocketAddress
  let responder: any HTTPResponder
  let limits: HTTPLimits
  let largeBodies = LargeBodies()
  let driver = DaemonDriver()
  let isStopping = Atomic(false)
  private let connections = Mutex<[UInt: HTTPConnection]>([:])
  /// New connections for which no idle one has been closed yet.
  private let placesOwed = Atomic(0)
  private let listener: Listener
  private var watchdog: Task<Void, Never>?

  /// With an `identity`, it speaks HTTPS alone.
  public init(
    on address: SocketAddress,
    limits: HTTPLimits = HTTPLimits(),
    identity: TLSIdentity? = nil,
    responder: any HTTPResponder
  ) async throws {
    listener = try await Listener(address)
    self.address = listener.address
    self.responder = responder
    self.limits = limits
    identity?.install()
    guard let daemon = startDaemon(usesTLS: identity != nil) else {
      throw SystemError("serve HTTP on \(address)")
    }
    driver.start(daemon)
    watchdog = Task {
      await repeating(every: limits.sendingTime / 10) {
        for connection in self.all { connection.dropIfOverdue() }
        self.driver.runSoon()
      }
    }
  }

  /// Lets running requests finish for up to `grace`, ends streams, and closes every connection.
  public func stop(grace: Duration = .seconds(5)) async {
    guard !isStopping.exchange(true, ordering: .sequentiallyConsistent) else { return }
    let socket = driver.stopAccepting()
    listener.close()
    let end = ContinuousClock.now + grace
    // Two quiet looks in a row: a request may have passed the `isStopping` check just before the
    // first.
    var quietLooks = 0
    while quietLooks < 2 {
      let busy = all.filter { $0.windDown(force: .now > end) }
      quietLooks = busy.isEmpty ? quietLooks + 1 : 0
      await Task { try? await Task.sleep(for: .milliseconds(5)) }.value
    }
    watchdog?.cancel()
    await driver.stop()
    close(socket)
  }

  private var all: [HTTPConnection] { connections.withLock { Array($0.values) } }

  /// Keeps an eighth of the connections for newcomers, by closing those that have waited longest
  /// for their clients. Finding them means looking at all, so that is done for several at a time.
  private func makeRoom() {
    guard connections.withLock(\.count) > limits.connections - limits.connections / 8 else {
      return
    }
    let owed = placesOwed.add(1, ordering: .relaxed).newValue
    guard owed >= limits.connections / 128 else { return }
    placesOwed.store(0, ordering: .relaxed)
    let idle = all.compactMap { connection in
      connection.idleSince.map { (connection: connection, since: $0) }
    }
    for oldest in idle.sorted(by: { $0.since < $1.since }).prefix(owed) { oldest.connection.drop() }
  }

  private func startDaemon(usesTLS: Bool) -> OpaquePointer? {
    typealias Pointer = UnsafeMutableRawPointer
    typealias TargetCallback =
      @convention(c) (Pointer?, UnsafePointer<CChar>?, OpaquePointer?) -> Pointer?
    let onSocket: MHD_NotifyConnectionCallback = { server, handle, _, event in
      guard let server, let handle else { return }
      let this = Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue()
      if event == .CONNECTION_NOTIFY_STARTED { this.makeRoom() }
      let key = UInt(bitPattern: handle)
      this.connections.withLock { connections in
        if event == .CONNECTION_NOTIFY_STARTED {
          connections[key] = HTTPConnection(handle, of: this)
        } else {
          connections.removeValue(forKey: key)?.closed()
        }
      }
    }
    // What this returns is the request's context in the two callbacks below.
    let onTarget: TargetCallback = { server, text, handle in
      guard let server else { return nil }
      let this = Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue()
      let key = UInt(bitPattern: handle)
      guard let connection = this.connections.withLock({ $0[key] }) else { return nil }
      connection.begin(target: text.map { String(cString: $0) } ?? "")
      return Unmanaged.passUnretained(connection).toOpaque()
    }
    let onProgress: MHD_AccessHandlerCallback = { _, _, _, method, _, data, size, context in
      guard let connection = context?.pointee, let method, let size else { return .NO }
      defer { size.pointee = 0 }
      return Unmanaged<HTTPConnection>.fromOpaque(connection).takeUnretainedValue()
        .advance(method: method, upload: UnsafeRawBufferPointer(start: data, count: size.pointee))
    }
    let onCompleted: MHD_RequestCompletedCallback = { _, _, context, _ in
      if let connection = context?.pointee {
        Unmanaged<HTTPConnection>.fromOpaque(connection).takeUnretainedValue().end()
      }
    }
    let this = OpaquePointer(Unmanaged.passUnretained(self).toOpaque())
    let options: [any CVarArg] = [
      MHD_OPTION.LISTEN_SOCKET.rawValue, listener.handOver(),
      MHD_OPTION.CONNECTION_LIMIT.rawValue, UInt32(limits.connections),
      MHD_OPTION.CONNECTION_TIMEOUT.rawValue, UInt32(limits.idleTime.components.seconds),
      // The pool also holds the parsed headers and the reply's.
      MHD_OPTION.CONNECTION_MEMORY_LIMIT.rawValue, limits.headerBytes * 2,
      MHD_OPTION.NOTIFY_CONNECTION.rawValue, unsafeBitCast(onSocket, to: OpaquePointer.self), this,
      MHD_OPTION.URI_LOG_CALLBACK.rawValue, unsafeBitCast(onTarget, to: OpaquePointer.self), this,
      MHD_OPTION.NOTIFY_COMPLETED.rawValue, unsafeBitCast(onCompleted, to: OpaquePointer.self),
      this,
      MHD_OPTION.END.rawValue,
    ]
    let flags =
      MHD_USE_EPOLL.rawValue | MHD_ALLOW_SUSPEND_RESUME.rawValue
      | (usesTLS ? MHD_USE_TLS.rawValue : 0)
    return withVaList((usesTLS ? TLSIdentity.daemonOptions : []) + options) {
      MHD_start_daemon_va(flags, 0, nil, nil, onProgress, nil, $0)
    }
  }
}
