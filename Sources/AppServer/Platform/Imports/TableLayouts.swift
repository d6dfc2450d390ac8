import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// Reads uploads with what their user chose before for tables with the same headings, of which only
/// a digest is kept.
public struct TableLayouts: Sendable {
  public typealias Reader<Value> = @Sendable (ImportFile) throws -> Value

  private struct Saved: Decodable {
    let headings: String
    let choices: ImportOptions
  }

  private static let mostKept = 100

  let context: Context
  let throttle: Throttle

  public func preview(
    _ upload: Upload<ImportOptions>,
    as kind: String,
    for user: User.ID,
    _ preview: @escaping Reader<TablePreview?>
  ) async throws -> FilePreview {
    try await throttle.spend(.previews, of: user)
    let file = try await open(upload, as: kind, for: user)
    return FilePreview(table: try await offloaded { try preview(file) })
  }

  /// Choices that the user asks to keep are kept once the file could be read with them.
  public func read<Value: Sendable>(
    _ upload: Upload<ImportOptions>,
    as kind: String,
    for user: User.ID,
    table: @escaping Reader<Table?>,
    _ read: @escaping Reader<Value>
  ) async throws -> Value {
    let file = try await open(upload, as: kind, for: user)
    let value = try await offloaded {
      if try Spellings(of: file)?.needsAnswer == true, try table(file)?.preview().spellings != nil {
        throw Problem.asking(.encoding, .unclearEncoding)
      }
      return try read(file)
    }
    if upload.options.remember == true,
      let headings = try await offloaded({ try table(file)?.grid.key })
    {
      try await keep(
        ImportOptions().completed(by: upload.options),
        for: headings,
        as: kind,
        of: user
      )
    }
    return value
  }

  private func open(
    _ upload: Upload<ImportOptions>,
    as kind: String,
    for user: User.ID
  ) async throws -> ImportFile {
    let saved: [Saved] = try await context.db.rows(
      "SELECT headings, choices FROM table_layout WHERE user_id = \(user) AND kind = \(kind)"
    )
    var file = try await offloaded { try ImportFile(Array(upload.data), options: upload.options) }
    file.layouts = Dictionary(uniqueKeysWithValues: saved.map { ($0.headings, $0.choices) })
    // Somewhere on earth it is already tomorrow.
    file.today = Day(context.clock.now, in: .gmt).advanced(by: 1)
    return file
  }

  private func keep(
    _ choices: ImportOptions,
    for headings: String,
    as kind: String,
    of user: User.ID
  ) async throws {
    try await context.db.execute(
      """
      INSERT INTO table_layout (user_id, kind, headings, choices, saved_at)
      VALUES (\(user), \(kind), \(headings), \(json: choices), \(context.clock.now))
      ON CONFLICT (user_id, kind, headings)
      DO UPDATE SET choices = excluded.choices, saved_at = excluded.saved_at
      """
    )
    try await context.db.execute(
      """
      DELETE FROM table_layout WHERE user_id = \(user) AND (kind, headings) NOT IN (
        SELECT kind, headings FROM table_layout WHERE user_id = \(user) ORDER BY saved_at DESC
        LIMIT \(Self.mostKept))
      """
    )
  }
}

extension ImportOptions {
  /// Of each kind. The oldest are forgotten.
  private static let mostAnswers = 100

  /// With those of a layout's choices that it leaves open.
  func completed(by layout: ImportOptions?) -> ImportOptions {
    var options = self
    options.columns = columns ?? layout?.columns
    options.sign = sign ?? layout?.sign
    options.otherStates = otherStates ?? layout?.otherStates
    options.payments = Self.adding(payments, to: layout?.payments, without: notPayments)
    options.notPayments = Self.adding(notPayments, to: layout?.notPayments, without: payments)
    options.scale = scale ?? layout?.scale
    options.dateOrder = dateOrder ?? layout?.dateOrder
    options.decimalMark = decimalMark ?? layout?.decimalMark
    options.encoding = encoding ?? layout?.encoding
    return options
  }

  private static func adding(
    _ answers: [String]?,
    to earlier: [String]?,
    without opposite: [String]?
  ) -> [String]? {
    let replaced = Set((answers ?? []) + (opposite ?? []))
    let all = (earlier ?? []).filter { !replaced.contains($0) } + (answers ?? [])
    return all.isEmpty ? nil : all.suffix(mostAnswers)
  }
}
