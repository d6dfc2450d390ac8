public struct NeverHappened: Error, CustomStringConvertible {
  public let description: String
}

/// Waits until `probe` gives a value. The limit is generous because it only matters when a test
/// fails.
@discardableResult
public func eventually<Value>(
  _ what: String,
  within limit: Duration = .seconds(60),
  _ probe: () async throws -> Value?
) async throws -> Value {
  let end = ContinuousClock.now + limit
  while true {
    if let value = try await probe() { return value }
    guard .now < end else { throw NeverHappened(description: "Gave up waiting until \(what).") }
    try await Task.sleep(for: .milliseconds(25))
  }
}

/// Waits until `condition` holds.
public func waitUntil(
  _ what: String,
  within limit: Duration = .seconds(60),
  _ condition: () async throws -> Bool
) async throws {
  try await eventually(what, within: limit) { try await condition() ? true : nil }
}
