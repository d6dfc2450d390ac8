import FoundationEssentials

/// One file of cookies for each shop. Cookies are a courtesy, so a folder that cannot be written fails no fetch.
struct CookieStore {
  private static let maximumCount = 100

  let folder: String

  func load(_ shop: String) -> [String] {
    guard let data = FileManager.default.contents(atPath: path(of: shop)) else { return [] }
    return String(decoding: data, as: UTF8.self).split(separator: "\n").map(String.init)
  }

  func save(_ cookies: [String], for shop: String) {
    try? FileManager.default.createDirectory(
      atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    // Atomic, because several scrapers share the folder.
    let text = cookies.suffix(Self.maximumCount).joined(separator: "\n")
    try? Data(text.utf8).write(to: URL(filePath: path(of: shop)), options: .atomic)
  }

  /// A shop's key is a host name, which has no slash.
  private func path(of shop: String) -> String { "\(folder)/\(shop).txt" }
}
