import API
import Database
import Service

/// A page by position. These lists are short, and ordered by more than one key can hold.
struct OffsetPage {
  let offset: Int
  private let request: PageRequest

  init(_ request: PageRequest) throws {
    self.request = request
    let asked = try request.after(Int.self) ?? 0
    offset = min(max(0, asked), Int(Int32.max))
  }

  var clause: SQL { "OFFSET \(offset) LIMIT \(request.rowsToFetch)" }

  func page<Item>(_ items: [Item]) throws -> Page<Item> {
    try request.page(items) { _ in offset + request.limit }
  }
}
