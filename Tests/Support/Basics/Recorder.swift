import Synchronization

/// Collects values from any task.
public final class Recorder<Value: Sendable>: Sendable {
  private let values = Mutex<[Value]>([])

  public init() {}

  public var all: [Value] { values.withLock { $0 } }

  public func add(_ value: Value) {
    values.withLock { $0.append(value) }
  }
}
