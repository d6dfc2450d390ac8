extension Subprocess {
  public struct Finished: Sendable {
    public let exit: Exit
    public let output: [UInt8]

    public var text: String { String(decoding: output, as: UTF8.self) }
  }

  public struct OutputTooLarge: Error, CustomStringConvertible {
    public let limit: Int
    public var description: String { "The process wrote more than the limit of \(limit) bytes." }
  }

  /// Runs a program to its end. Past the deadline or the output limit, or on cancellation, it is
  /// killed.
  public static func run(
    _ program: String,
    _ arguments: [String],
    environment: [String: String] = [:],
    input: [UInt8] = [],
    errors: ErrorStream = .inherited,
    deadline: Duration,
    outputLimit: Int = 16 << 20
  ) async throws -> Finished {
    let process = try Subprocess(program, arguments, environment: environment, errors: errors)
    let feeding = Task {
      // A program may end without reading its input; its exit status tells the rest.
      try? await process.write(input)
      process.closeInput()
    }
    defer {
      feeding.cancel()
      process.kill()
    }
    return try await withDeadline(deadline) {
      try await withTaskCancellationHandler {
        var output: [UInt8] = []
        while let more = try await process.output.read() {
          output += more
          guard output.count <= outputLimit else { throw OutputTooLarge(limit: outputLimit) }
        }
        let exit = await process.wait()
        try Task.checkCancellation()
        return Finished(exit: exit, output: output)
      } onCancel: {
        process.kill()
      }
    }
  }
}
