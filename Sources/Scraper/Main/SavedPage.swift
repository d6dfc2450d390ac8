import Fetching
import Glibc
import ScraperContract

enum SavedPage {
  /// Reads a file, or standard input for `-`, up to the limit that fetched pages have.
  static func read(_ path: String) throws(Failure) -> [UInt8] {
    let unreadable = {
      Failure(
        cause: .unreadableFile,
        description: "Cannot read \(path): \(String(cString: strerror(errno)))."
      )
    }
    let file = path == "-" ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
    guard file >= 0 else { throw unreadable() }
    defer { close(file) }
    var facts = stat()
    fstat(file, &facts)
    // Memory that is reserved but never written costs nothing, so a pipe gets room for the largest
    // page.
    let room =
      (facts.st_size > 0 ? min(facts.st_size, ShopFetcher.pageLimit) : ShopFetcher.pageLimit) + 1
    var failure: Failure?
    let bytes = [UInt8](unsafeUninitializedCapacity: room) { buffer, count in
      while count < room, failure == nil,
        case let more = Glibc.read(file, buffer.baseAddress?.advanced(by: count), room - count),
        more != 0
      {
        if more > 0 { count += more } else if errno != EINTR { failure = unreadable() }
      }
    }
    if let failure { throw failure }
    guard bytes.count <= ShopFetcher.pageLimit else {
      throw Failure(cause: .tooLarge, description: "The page is larger than 16 MiB.")
    }
    return bytes
  }
}
