import API
import Database
import Foundation

/// Keyset paging: a cursor is the sort key of the last row, so a page costs the same however deep
/// it is.
public struct PageRequest: Sendable {
  public let limit: Int
  private let cursor: String?

  public init(_ query: PageQuery) throws {
    limit = min(query.limit ?? PageQuery.defaultLimit, PageQuery.maximumLimit)
    cursor = query.cursor
    guard limit >= 1 else {
      throw Problem.invalid(
        "limit",
        "must be from 1 to \(PageQuery.maximumLimit)",
        .outOfRange(minimum: 1, maximum: PageQuery.maximumLimit)
      )
    }
  }

  /// For the statement's `LIMIT`: one more than is shown, which tells whether there is a next page.
  public var rowsToFetch: Int { limit + 1 }

  /// The key to continue after; nil on the first page.
  public func after<Key: Decodable>(_ type: Key.Type) throws -> Key? {
    guard let cursor else { return nil }
    let base64 = cursor.replacing("-", with: "+").replacing("_", with: "/")
    guard
      let data = Data(
        base64Encoded: base64 + String(repeating: "=", count: (4 - base64.utf8.count % 4) % 4)
      ),
      let key = try? JSON.decode(type, from: data)
    else {
      throw Problem.invalid(
        "cursor",
        "must be the `next` of an earlier page of this list",
        .malformedRequest
      )
    }
    return key
  }

  /// The condition for the rows that follow the cursor, in a list that is sorted by `columns`. A
  /// value that travels as text is cast to `type`.
  public func afterCursor<Value: SQLValue, ID: SQLValue>(
    _ key: SortKey<Value, ID>.Type,
    by columns: SQL,
    order: SortOrder = .reverse,
    castTo type: SQL? = nil
  ) throws -> SQL {
    guard let last = try after(key) else { return "true" }
    let comparison: SQL = order == .forward ? ">" : "<"
    let cast: SQL = type.map { "::\($0)" } ?? ""
    return "(\(columns)) \(comparison) (\(last.value)\(cast), \(last.id))"
  }

  public func page<Row, Item>(
    _ rows: [Row],
    key: (Row) -> some Encodable,
    item: (Row) throws -> Item
  ) throws -> Page<
    Item
  > {
    let next =
      rows.count > limit ? try JSON.encode(key(rows[limit - 1])).base64EncodedString() : nil
    return Page(
      items: try rows.prefix(limit).map(item),
      next: next?.replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    )
  }

  public func page<Item>(_ rows: [Item], key: (Item) -> some Encodable) throws -> Page<Item> {
    try page(rows, key: key) { $0 }
  }

  /// Pages by position, for a short list that is computed whole.
  public func slice<Item>(of all: [Item]) throws -> Page<Item> {
    let rest = all.enumerated().dropFirst(max(0, try after(Int.self) ?? 0))
    return try page(Array(rest.prefix(rowsToFetch)), key: { $0.offset + 1 }, item: \.element)
  }
}

/// The usual sort key: a value, and the row's id to break ties.
public struct SortKey<Value: Payload, ID: Payload>: Payload {
  public let value: Value
  public let id: ID

  public init(_ value: Value, _ id: ID) {
    self.value = value
    self.id = id
  }
}
