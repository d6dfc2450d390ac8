import FoundationEssentials
import ScraperContract

/// One shop's cookies on one way. Shops tie cookies to the client that got them, so the ways share
/// none.
///
/// Cookies are a courtesy, so a folder that cannot be written fails no fetch.
struct CookieStore {
  private static let maximumCount = 100

  private let folder: String
  private let path: String

  /// `shop` is a host name, which has no slash.
  init(folder: String, shop: String, way: FetchWay) {
    self.folder = folder
    path = way == .plain ? "\(folder)/\(shop).txt" : "\(folder)/\(shop)@\(way.rawValue).txt"
  }

  /// A cookie a line.
  func load() -> [String] {
    guard let data = FileManager.default.contents(atPath: path) else { return [] }
    return String(decoding: data, as: UTF8.self).split(separator: "\n").map(String.init)
  }

  func save(_ cookies: [String]) {
    try? FileManager.default.createDirectory(
      atPath: folder,
      withIntermediateDirectories: true,
      attributes: [.posixPermissions: 0o700]
    )
    // Atomic, because several scrapers share the folder.
    let text = cookies.suffix(Self.maximumCount).joined(separator: "\n")
    try? Data(text.utf8).write(to: URL(filePath: path), options: .atomic)
  }
}
