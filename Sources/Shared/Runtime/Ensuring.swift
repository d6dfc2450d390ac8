/// Like `defer`, for a clean-up that has to wait.
public func ensuring<Value>(
  _ work: () async throws -> Value,
  afterwards cleanUp: () async -> Void
) async throws -> Value {
  do {
    let value = try await work()
    await cleanUp()
    return value
  } catch {
    await cleanUp()
    throw error
  }
}
