import FoundationEssentials

public enum Release {
  public static let version = "0.1.0"

  /// The path of a file that is installed beside the running executable.
  public static func sibling(named name: String) -> String {
    let executable =
      (try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")) ?? "."
    return URL(filePath: executable).deletingLastPathComponent().appending(path: name).path
  }
}
