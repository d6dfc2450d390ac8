import FoundationEssentials
import Runtime
import Synchronization

/// Lets many tasks write whole frames to one connection. A failed write ends the connection.
final class FrameWriter: Sendable {
  /// A peer that lets this much pile up has stopped reading.
  private static let backlogLimit = 64 << 20
  /// Past this, requests and replies wait for their turn.
  private static let busyBacklog = 1 << 20
  private static let patience = Duration.seconds(60)

  private let socket: Descriptor
  private let state = Mutex<(backlog: [UInt8], flush: Task<Void, Never>?)>(([], nil))

  init(_ connection: Descriptor) throws {
    socket = try connection.duplicate()
  }

  func send(_ frame: FrameBuilder) {
    if !offer(frame.line, upTo: Self.backlogLimit) { socket.shutDown() }
  }

  /// False, with nothing sent, when the frame should wait.
  func sendUnlessBusy(_ frame: FrameBuilder) -> Bool {
    offer(frame.line, upTo: Self.busyBacklog)
  }

  private func offer(_ line: [UInt8], upTo limit: Int) -> Bool {
    state.withLock { state in
      guard state.backlog.count < limit else { return false }
      state.backlog += line
      // It runs after the tasks that are ready now, so that their frames share one write.
      if state.flush == nil {
        state.flush = Task(executorPreference: EventLoop.shared) { await self.flush() }
      }
      return true
    }
  }

  /// Sends `head` with a JSON body inside it, or with a binary one in chunks after it.
  func send(_ head: FrameBuilder, body: WireBody, id: Int) async {
    let line = head.with(body).line
    while !offer(line, upTo: Self.busyBacklog) { await drain() }
    guard case .binary(let file) = body else { return }
    for start in stride(from: 0, to: file.count, by: WireLimits.chunk) {
      guard let bytes = try? file.read(start..<start + WireLimits.chunk) else {
        return socket.shutDown()
      }
      var chunk = FrameBuilder(.chunk, id: id)
      chunk.add("data", Data(bytes).base64EncodedString())
      // Waiting lets other requests' frames in between.
      if start > 0 { await drain() }
      send(chunk)
    }
  }

  func drain() async {
    await state.withLock { $0.flush }?.value
  }

  private func flush() async {
    while let bytes = takeBacklog() {
      do {
        let rest = try bytes.dropFirst(socket.writeWhatFits(bytes[...]))
        if rest.isEmpty { continue }
        try await withDeadline(Self.patience) { [socket] in try await socket.write(Array(rest)) }
      } catch {
        socket.shutDown()
      }
    }
  }

  private func takeBacklog() -> [UInt8]? {
    state.withLock { state in
      defer { state.backlog = [] }
      if state.backlog.isEmpty { state.flush = nil }
      return state.backlog.isEmpty ? nil : state.backlog
    }
  }
}

/// A binary body whose chunks are still arriving.
struct PartialBody {
  let bytes = Spool()
  private let size: Int

  init(size: Int) throws {
    guard (0...WireLimits.binaryBody).contains(size) else {
      throw WireError("A binary body may have \(WireLimits.binaryBody) bytes at most.")
    }
    self.size = size
  }

  var isComplete: Bool { bytes.count == size }

  func append(_ chunk: Frame) throws {
    guard let data = chunk.text("data").flatMap({ Data(base64Encoded: $0) }),
      bytes.count + data.count <= size
    else {
      throw WireError("A chunk must hold base64, and no more than the size announced.")
    }
    try bytes.append(data)
  }
}
