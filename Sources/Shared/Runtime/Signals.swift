import Dispatch
import Glibc

public enum Signals {
  /// Yields each of these signals in place of its default action.
  public static func stream(of numbers: [Int32]) -> AsyncStream<Int32> {
    AsyncStream { continuation in
      // Dispatch sources are thread-safe, but not marked Sendable on Linux.
      nonisolated(unsafe) let sources = numbers.map { number in
        signal(number, SIG_IGN)
        let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
        source.setEventHandler { continuation.yield(number) }
        source.resume()
        return source
      }
      continuation.onTermination = { _ in
        for source in sources { source.cancel() }
      }
    }
  }

  /// Runs `work`, and cancels it on SIGTERM or SIGINT.
  public static func cancellingOnTermination<Value: Sendable>(
    _ work: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    ignoreBrokenPipes()
    let signals = stream(of: [SIGTERM, SIGINT])
    let task = Task(operation: work)
    let watcher = Task { for await _ in signals { task.cancel() } }
    defer { watcher.cancel() }
    return try await task.value
  }

  /// Makes a write to a closed peer an error in place of the end of the process.
  static func ignoreBrokenPipes() {
    _ = brokenPipesIgnored
  }

  private static let brokenPipesIgnored: Void = { signal(SIGPIPE, SIG_IGN) }()
}
