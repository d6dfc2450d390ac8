import FoundationEssentials

extension URL {
  /// A folder of a target's resources. SwiftPM copies it beside the executables, and
  /// `deploy/install` keeps it there.
  public static func resources(_ folder: String, of target: String) -> URL {
    URL(filePath: Release.sibling(named: "Magpie_\(target).resources/\(folder)"))
  }
}
