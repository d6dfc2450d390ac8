import CMicrohttpd
import Synchronization

/// Feeds a response of unknown length to libmicrohttpd, suspending the connection between pieces.
// Unchecked: `handle` is used only to suspend in libmicrohttpd's callback, or to resume while
// suspended.
final class StreamedBody: @unchecked Sendable {
  private struct State {
    var unsent: ArraySlice<UInt8> = []
    var isFinished = false
    var isSuspended = false
  }

  /// A client this far behind is cut off, and reconnects.
  private static let backlogLimit = 1 << 20

  private let handle: OpaquePointer
  private let driver: DaemonDriver
  private let state = Mutex(State())
  private var feeding: Task<Void, Never>?

  init(_ pieces: AsyncStream<[UInt8]>, on handle: OpaquePointer, of driver: DaemonDriver) {
    self.driver = driver
    self.handle = handle
    feeding = Task {
      for await piece in pieces {
        update { $0.unsent += piece }
        if state.withLock({ $0.unsent.count > Self.backlogLimit }) { cancel() }
      }
      update { $0.isFinished = true }
    }
  }

  var isFinished: Bool { state.withLock { $0.isFinished } }

  func cancel() {
    feeding?.cancel()
  }

  func makeResponse() -> OpaquePointer? {
    MHD_create_response_from_callback(
      .max,
      8192,
      { body, _, buffer, capacity in
        guard let body else { return -1 }
        return Unmanaged<StreamedBody>.fromOpaque(body).takeUnretainedValue()
          .fill(UnsafeMutableRawBufferPointer(start: buffer, count: capacity))
      },
      Unmanaged.passRetained(self).toOpaque(),
      { body in
        if let body { Unmanaged<StreamedBody>.fromOpaque(body).release() }
      }
    )
  }

  /// The number of bytes written, 0 for "later", or -1 for the end.
  private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
    state.withLock { state in
      let piece = state.unsent.prefix(buffer.count)
      if piece.isEmpty {
        if state.isFinished { return -1 }
        state.isSuspended = true
        MHD_suspend_connection(handle)
      }
      buffer.copyBytes(from: piece)
      state.unsent = piece.count == state.unsent.count ? [] : state.unsent.dropFirst(piece.count)
      return piece.count
    }
  }

  private func update(_ change: (inout State) -> Void) {
    state.withLock { state in
      change(&state)
      if state.isSuspended { driver.resume(handle) }
      state.isSuspended = false
    }
  }
}
