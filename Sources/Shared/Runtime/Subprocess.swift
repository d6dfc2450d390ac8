import CLinux
import Dispatch
import Glibc
import Synchronization

/// A child process in a session of its own, away from the terminal, started from an argument list
/// and never through a shell.
public final class Subprocess: Sendable {
  public enum Exit: Sendable, Equatable {
    case code(Int32)
    case signal(Int32)
  }

  public enum ErrorStream: Sendable {
    case inherited, discarded, withOutput
  }

  public let id: pid_t
  public let output: Descriptor
  private let input: Mutex<Descriptor?>
  private let isReaped = Mutex(false)
  private let ending = Mutex<(exit: Exit?, waiters: [CheckedContinuation<Exit, Never>])>((nil, []))

  /// `program` is a path, or a name to look up in `PATH`. The child sees only the variables in
  /// `environment`.
  public init(
    _ program: String,
    _ arguments: [String],
    environment: [String: String],
    errors: ErrorStream = .inherited
  ) throws {
    let (childInput, toChild) = try Self.pipe()
    defer { close(childInput) }
    let input = Descriptor(owning: toChild)
    let (fromChild, childOutput) = try Self.pipe()
    defer { close(childOutput) }
    output = Descriptor(owning: fromChild)
    id = try Self.spawn(
      [program] + arguments,
      environment,
      streams: (childInput, childOutput),
      errors: errors
    )
    self.input = Mutex(input)
    DispatchQueue(label: "magpie.subprocess").async { self.reap() }
  }

  /// One task at a time may write.
  public func write(_ bytes: [UInt8]) async throws {
    guard let input = input.withLock({ $0 }) else {
      throw SystemError("write to a process", code: EPIPE)
    }
    try await input.write(bytes)
  }

  public func closeInput() {
    input.withLock { $0 = nil }
  }

  /// Signals the process and all that it started. Does nothing once it has ended.
  public func signal(_ number: Int32) {
    isReaped.withLock { if !$0 { Glibc.kill(-id, number) } }
  }

  public func kill() {
    signal(SIGKILL)
  }

  @discardableResult
  public func wait() async -> Exit {
    await withCheckedContinuation { continuation in
      ending.withLock { ending in
        if let exit = ending.exit {
          continuation.resume(returning: exit)
        } else {
          ending.waiters.append(continuation)
        }
      }
    }
  }

  private func reap() {
    // Waiting without reaping keeps the id reserved, so `signal` can never hit a stranger.
    var info = siginfo_t()
    while waitid(P_PID, id_t(id), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR {}
    var status: Int32 = 0
    isReaped.withLock { isReaped in
      waitpid(id, &status, 0)
      isReaped = true
    }
    // WTERMSIG and WEXITSTATUS are macros, which Swift does not import.
    let signal = status & 0x7f
    let code = (status >> 8) & 0xff
    let exit: Exit = signal == 0 ? .code(code) : .signal(signal)
    ending.withLock { ending in
      for waiter in ending.waiters { waiter.resume(returning: exit) }
      ending = (exit, [])
    }
  }

  private static func pipe() throws -> (read: Int32, write: Int32) {
    var ends: [Int32] = [0, 0]
    guard pipe2(&ends, O_CLOEXEC) == 0 else { throw SystemError("open a pipe") }
    return (ends[0], ends[1])
  }

  private static func spawn(
    _ command: [String],
    _ environment: [String: String],
    streams: (input: Int32, output: Int32),
    errors: ErrorStream
  ) throws -> pid_t {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO)
    posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO)
    if errors == .withOutput {
      posix_spawn_file_actions_adddup2(&actions, streams.output, STDERR_FILENO)
    }
    if errors == .discarded {
      posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, 3)

    // Dispatch's threads block signals and this process ignores some; the child must inherit
    // neither.
    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    let flags = Int16(SPAWN_IN_NEW_SESSION) | Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF)
    posix_spawnattr_setflags(&attributes, flags)

    let arguments = command.map { strdup($0) }
    let variables = environment.map { strdup("\($0.key)=\($0.value)") }
    defer { for text in arguments + variables { free(text) } }
    var id: pid_t = 0
    let failure = posix_spawnp(
      &id,
      command[0],
      &actions,
      &attributes,
      arguments + [nil],
      variables + [nil]
    )
    guard failure == 0 else { throw SystemError("start \(command[0])", code: failure) }
    return id
  }
}
