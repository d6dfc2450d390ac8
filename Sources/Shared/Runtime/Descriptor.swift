import CLinux
import Glibc

/// A non-blocking socket or pipe. It closes with its last reference, so no task can use a recycled
/// number.
public final class Descriptor: Sendable {
  let number: Int32

  public init(owning number: Int32) {
    self.number = number
    _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
  }

  /// A second handle on the same connection, which lets one task write while another reads.
  public convenience init(duplicating number: Int32) throws {
    let copy = fcntl(number, F_DUPFD_CLOEXEC, 0)
    guard copy >= 0 else { throw SystemError("open a connection") }
    self.init(owning: copy)
  }

  deinit {
    close(number)
  }

  public func duplicate() throws -> Descriptor {
    try Descriptor(duplicating: number)
  }

  /// The next bytes, or nil at the end.
  public func read() async throws -> [UInt8]? {
    while true {
      let (bytes, failure): ([UInt8], Int32) = withUnsafeTemporaryAllocation(
        of: UInt8.self,
        capacity: 65536
      ) {
        let count = Glibc.read(number, $0.baseAddress, $0.count)
        return count < 0 ? ([], errno) : (Array($0[..<count]), 0)
      }
      if failure == 0 { return bytes.isEmpty ? nil : bytes }
      guard failure == EAGAIN || failure == EINTR else { throw SystemError("read", code: failure) }
      try await Poller.wait(for: number, until: .readable)
    }
  }

  public func write(_ bytes: [UInt8]) async throws {
    var rest = bytes[...]
    while true {
      rest = try rest.dropFirst(writeWhatFits(rest))
      if rest.isEmpty { return }
      try await Poller.wait(for: number, until: .writable)
    }
  }

  /// For a library that does the reading and writing itself.
  public func wait(until readiness: Poller.Readiness) async throws {
    try await Poller.wait(for: number, until: readiness)
  }

  /// Writes without waiting, and returns how many bytes were taken.
  public func writeWhatFits(_ bytes: ArraySlice<UInt8>) throws -> Int {
    Signals.ignoreBrokenPipes()
    let count = bytes.withUnsafeBytes { Glibc.write(number, $0.baseAddress, $0.count) }
    guard count >= 0 || errno == EAGAIN || errno == EINTR else { throw SystemError("write") }
    return max(0, count)
  }

  /// A pipe keeps its size where the system allows no more.
  public func growPipe(to bytes: Int) {
    _ = fcntl(number, Int32(SET_PIPE_SIZE), Int32(bytes))
  }

  /// Ends a socket in both directions, which wakes every task that waits on it.
  public func shutDown() {
    shutdown(number, Int32(SHUT_RDWR))
  }
}
