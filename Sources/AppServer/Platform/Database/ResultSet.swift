import API
import Foundation

/// The text of a statement's result.
public struct ResultSet: Sendable {
  enum ColumnKind {
    case plain, json, bytes
  }

  /// By property name: the column `list_price` is `listPrice`, and `product_id` is `productId` or
  /// `productID`.
  private(set) var columns: [String: Int] = [:]
  private(set) var kinds: [ColumnKind] = []
  var cells: [String?] = []
  var affected = 0

  var withoutRows: ResultSet { ResultSet(columns: columns, kinds: kinds) }

  mutating func addColumn(named name: String, kind: ColumnKind) {
    let words = name.utf8.split(separator: UInt8(ascii: "_")).map {
      String(decoding: $0, as: UTF8.self)
    }
    let capitalized =
      words.prefix(1) + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }
    columns[capitalized.joined()] = kinds.count
    if words.count > 1, let last = words.last, last == "id" || last == "url" {
      columns[capitalized.dropLast().joined() + last.uppercased()] = kinds.count
    }
    kinds.append(kind)
  }

  /// The result of each query in `SQL(merging:)`, whose last column says which one a row is of.
  func unmerged(count: Int) -> [ResultSet] {
    var empty = withoutRows
    empty.kinds.removeLast()
    if let place = columns.firstIndex(where: { $0.value == kinds.count - 1 }) {
      empty.columns[columns[place].key] = nil
    }
    var results = Array(repeating: empty, count: count)
    for start in stride(from: 0, to: cells.count, by: kinds.count) {
      let last = start + kinds.count - 1
      guard let place = cells[last].flatMap({ Int($0) }) else { continue }
      results[place - 1].cells += cells[start..<last]
      results[place - 1].affected += 1
    }
    return results
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> [Value] {
    let isOneValue = kinds.count == 1 && (kinds[0] != .plain || Self.isOneCell(type))
    return try stride(from: 0, to: cells.count, by: max(1, kinds.count)).map { start in
      let row = Row(of: self, at: start)
      return try isOneValue ? row.decode(type) : Value(from: row)
    }
  }

  private static func isOneCell(_ type: Any.Type) -> Bool {
    type == Date.self || type == UUID.self || type is any TextList.Type
  }
}
