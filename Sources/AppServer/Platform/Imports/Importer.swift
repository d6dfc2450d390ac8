import API
import Database
import Localization

/// Reads one kind of file into rows, and takes each row in. `Imports` adds the job, the progress
/// and the dry run.
public protocol Importer: Sendable {
  associatedtype Item: Payload

  var kind: ImportKind { get }
  /// Throws a `Problem` when the file as a whole cannot be read.
  func rows(in file: ImportFile) throws -> [FileRow<Item>]
  /// The table that `rows` reads, for a preview. Nil for a file that is none.
  func table(in file: ImportFile) throws -> Table?
  /// For an item that only says where more are, such as a page of a list: the rows that replace it.
  func expand(_ item: Item) async throws -> [FileRow<Item>]?
  /// Taking the same item again must add nothing. A `Problem` fails this row alone. A dry run is
  /// rolled back.
  func take(
    _ item: Item,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken
  /// Work that is better done once than for each row. It runs in the last row's transaction.
  func finish(for user: User.ID, in tx: Transaction) async throws
}

extension Importer {
  public func expand(_ item: Item) async throws -> [FileRow<Item>]? { nil }
  public func table(in file: ImportFile) throws -> Table? { nil }
  public func finish(for user: User.ID, in tx: Transaction) async throws {}
}

public struct FileRow<Item: Payload>: Sendable {
  public let place: LocalizedText
  public let label: String
  public let item: Result<Item, Problem>

  /// A `Problem` that `read` throws is reported for this row, and the others go on.
  public init(_ place: LocalizedText, label: String, read: () throws -> Item) throws {
    try Task.checkCancellation()
    self.place = place
    self.label = label
    do {
      let value = try read()
      // Rows wait as JSON, which has no infinity.
      item =
        (try? JSON.encode(value)) == nil
        ? .failure(.unreadable(.numberTooLarge)) : .success(value)
    } catch let problem as Problem {
      item = .failure(problem)
    }
  }
}

public struct Taken: Sendable {
  let outcome: ImportRow.Outcome
  let summary: LocalizedText

  /// `summary` says how the row was understood, so that a dry run shows a misreading.
  public init(isNew: Bool, summary: LocalizedText) {
    self.init(isNew ? .added : .unchanged, summary: summary)
  }

  public init(_ outcome: ImportRow.Outcome, summary: LocalizedText) {
    self.outcome = outcome
    self.summary = summary
  }
}

extension Problem {
  public static func unreadable(_ reason: ProblemReason, detail: String? = nil) -> Problem {
    Problem(422, "unreadable", reason, detail: detail, field: "body")
  }
}
