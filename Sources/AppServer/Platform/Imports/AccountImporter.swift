import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

/// An account's export as a job, with a row for each of its pieces.
struct AccountImporter: Importer {
  struct Item: Payload {
    let part: String
    let isListItem: Bool
    let json: String
  }

  private static let bytesAtOnce = 1 << 20

  let kind = ImportKind(kind: "account", feature: .unknown, summary: "An account's export")
  let context: Context
  let parts: ModuleList<any PersonalData>

  var file: AccountFile { AccountFile(context: context, parts: parts.all) }

  func rows(in file: ImportFile) throws -> [FileRow<Item>] {
    throw Problem.unreadable(
      .exportSentAsImport,
      detail: "Send an account's export to /me/imports."
    )
  }

  func take(
    _ item: Item,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken {
    let piece = AccountFile.Piece(
      part: item.part,
      isListItem: item.isListItem,
      json: try JSONSlice(Spool(Array(item.json.utf8)))
    )
    return Taken(
      .added,
      summary: try await file.restore(piece, for: user, in: tx) ?? LocalizedText(verbatim: "")
    )
  }

  /// A few at a time, since all of them may not fit in memory.
  func append(
    _ pieces: [AccountFile.Piece],
    unknown: [String],
    to id: Import.ID,
    in tx: Transaction
  ) async throws {
    var rows: [FileRow<Item>] = []
    var size = 0
    for (index, piece) in pieces.enumerated() {
      let row = try Self.row(for: piece, number: index + 1)
      rows.append(row)
      size += (try? row.item.get())?.json.utf8.count ?? 0
      guard size >= Self.bytesAtOnce else { continue }
      try await ImportRun.append(rows, to: id, atMost: .max, in: tx)
      rows = []
      size = 0
    }
    rows += try unknown.map { name in
      try FileRow(LocalizedText(verbatim: name), label: name) {
        throw Problem.unreadable(.moduleNotRun)
      }
    }
    try await ImportRun.append(rows, to: id, atMost: .max, in: tx)
  }

  private static func row(for piece: AccountFile.Piece, number: Int) throws -> FileRow<Item> {
    let title = piece.isListItem ? try? piece.json.members()["title"]?.text() : nil
    return try FileRow(.entry(number), label: title ?? piece.part) {
      do {
        let json = String(decoding: try piece.json.bytes(), as: UTF8.self)
        return Item(part: piece.part, isListItem: piece.isListItem, json: json)
      } catch let malformed as JSONSlice.Malformed {
        throw AccountFile.refusal(of: malformed)
      }
    }
  }
}
