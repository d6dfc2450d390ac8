import FoundationEssentials
import Runtime

/// The path of an executable that was built with the tests, such as `magpie-scraper`.
public func builtExecutable(_ name: String) -> String {
  Release.sibling(named: name)
}

/// A folder that is removed with its last reference. Its path is short enough to hold a Unix
/// socket.
public final class TemporaryFolder: Sendable {
  public let path = "/tmp/magpie-test-" + UUID().uuidString.prefix(13).lowercased()

  public init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(atPath: path)
  }

  /// Returns the file's path.
  @discardableResult
  public func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
    let file = URL(filePath: path).appending(path: name)
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(),
      withIntermediateDirectories: true
    )
    try Data(bytes).write(to: file)
    return file.path
  }
}
