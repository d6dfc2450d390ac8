import Foundation

/// A page of a list. Both catalogues have it in Django REST framework's form.
struct CataloguePage<Row: Decodable>: Decodable {
  private enum CodingKeys: CodingKey {
    case next, results
  }

  let next: String?
  let results: [Row]

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    next = try fields.decodeIfPresent(String.self, forKey: .next)
    let rows = try fields.decode([SkippableRow<Row>].self, forKey: .results)
    // Where no row can be read, the form has changed, and that is to be reported.
    let isAllUnreadable = rows.allSatisfy { $0.row == nil }
    results =
      isAllUnreadable ? try fields.decode([Row].self, forKey: .results) : rows.compactMap(\.row)
  }
}

/// A row that cannot be read does not cost the others.
struct SkippableRow<Row: Decodable>: Decodable {
  let row: Row?

  init(from decoder: any Decoder) {
    row = try? Row(from: decoder)
  }
}

extension Data {
  func catalogueReply<Reply: Decodable>() throws -> Reply {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try decoder.decode(Reply.self, from: self)
  }
}
