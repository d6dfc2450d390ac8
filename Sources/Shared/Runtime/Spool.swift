import Glibc
import Synchronization

/// Bytes that may be too many for memory. Once they are, they lie in a temporary file without a
/// name, which goes with the last reference, or with the process.
public final class Spool: Sendable {
  private struct State {
    var memory: [UInt8]
    var file: Descriptor?
    var count: Int
  }

  private static let memoryLimit = 4 << 20
  private static let filed = Atomic(0)

  private let state: Mutex<State>

  /// What is given here stays in memory, unless more is appended.
  public init(_ bytes: [UInt8] = []) {
    state = Mutex(State(memory: bytes, count: bytes.count))
  }

  deinit {
    _ = state.withLock { Self.filed.subtract($0.file == nil ? 0 : $0.count, ordering: .relaxed) }
  }

  /// Of all spools in this process.
  public static var bytesOnDisk: Int { filed.load(ordering: .relaxed) }

  public var count: Int { state.withLock { $0.count } }
  public var isOnDisk: Bool { state.withLock { $0.file != nil } }

  public func append(_ bytes: some Sequence<UInt8>) throws {
    let bytes = Array(bytes)
    try state.withLock { state in
      if state.file == nil, state.count + bytes.count > Self.memoryLimit {
        let file = try Self.temporaryFile()
        try Self.write(state.memory, to: file)
        state.file = file
        state.memory = []
      }
      if let file = state.file { try Self.write(bytes, to: file) } else { state.memory += bytes }
      state.count += bytes.count
    }
  }

  /// As much of `range` as there is.
  public func read(_ range: Range<Int> = 0..<Int.max) throws -> [UInt8] {
    try state.withLock { state in
      let range = range.clamped(to: 0..<state.count)
      guard let file = state.file else {
        return range.count == state.count ? state.memory : Array(state.memory[range])
      }
      return try [UInt8](unsafeUninitializedCapacity: range.count) { buffer, count in
        guard pread(file.number, buffer.baseAddress, range.count, range.lowerBound) == range.count
        else {
          throw SystemError("read a temporary file")
        }
        count = range.count
      }
    }
  }

  /// For a library that sends the file itself, and closes it afterwards. Nil while the bytes are in
  /// memory.
  public func duplicateFile() -> Int32? {
    state.withLock { state in
      guard let file = state.file else { return nil }
      let duplicate = fcntl(file.number, F_DUPFD_CLOEXEC, 0)
      return duplicate < 0 ? nil : duplicate
    }
  }

  private static func temporaryFile() throws -> Descriptor {
    let folder = getenv("TMPDIR").map { String(cString: $0) } ?? "/var/tmp"
    var path = Array("\(folder)/magpie-XXXXXX".utf8CString)
    let number = mkstemp(&path)
    guard number >= 0 else { throw SystemError("make a temporary file in \(folder)") }
    unlink(path)
    _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    return Descriptor(owning: number)
  }

  private static func write(_ bytes: [UInt8], to file: Descriptor) throws {
    guard Glibc.write(file.number, bytes, bytes.count) == bytes.count else {
      throw SystemError("write a temporary file", code: ENOSPC)
    }
    filed.add(bytes.count, ordering: .relaxed)
  }
}
