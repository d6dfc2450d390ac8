import Foundation
import Runtime

/// Runs the scripts that check Magpie's output with libraries that share no code with it.
public enum Python {
  public static let interpreter =
    ProcessInfo.processInfo.environment["MAGPIE_TEST_PYTHON"]
    ?? root.appending(path: ".build/venv/bin/python").path

  private static let root = (0..<4).reduce(URL(filePath: #filePath)) { url, _ in
    url.deletingLastPathComponent()
  }

  public static func script(_ name: String) -> String {
    root.appending(path: "Tests/Support/Python/\(name).py").path
  }

  public static func run<Output: Decodable>(
    _ name: String,
    _ input: [String: String]
  ) async throws -> Output {
    let finished = try await Subprocess.run(
      interpreter,
      [script(name)],
      input: Array(JSONEncoder().encode(input)),
      deadline: .seconds(120)
    )
    return try JSONDecoder().decode(Output.self, from: Data(finished.output))
  }
}
