import API
import Database

/// Reads one kind of file into rows, and takes each row in. `Imports` adds the job, the progress and the dry run.
public protocol Importer: Sendable {
  associatedtype Item: Payload

  var kind: ImportKind { get }
  /// Throws a `Problem` when the file as a whole cannot be read.
  func rows(in file: ImportFile) throws -> [FileRow<Item>]
  /// For an item that only says where more are, such as a page of a list: the rows that replace it.
  func expand(_ item: Item) async throws -> [FileRow<Item>]?
  /// Taking the same item again must add nothing. A `Problem` fails this row alone. A dry run is rolled back.
  func take(_ item: Item, for user: User.ID, options: ImportOptions, in tx: Transaction) async throws -> Taken
}

extension Importer {
  public func expand(_ item: Item) async throws -> [FileRow<Item>]? { nil }
}

public struct FileRow<Item: Payload>: Sendable {
  public let place: String
  public let label: String
  public let item: Result<Item, Problem>

  /// A `Problem` that `read` throws is reported for this row, and the others go on.
  public init(_ place: String, label: String, read: () throws -> Item) throws {
    self.place = place
    self.label = label
    do {
      let value = try read()
      // Rows wait as JSON, which has no infinity.
      item = (try? JSON.encode(value)) == nil ? .failure(.unreadable("A number in it is too large.")) : .success(value)
    } catch let problem as Problem {
      item = .failure(problem)
    }
  }
}

public struct Taken: Sendable {
  let isNew: Bool
  let summary: String

  /// `summary` says how the row was understood, so that a dry run shows a misreading.
  public init(isNew: Bool, summary: String) {
    self.isNew = isNew
    self.summary = summary
  }
}

extension Problem {
  public static func unreadable(_ detail: String) -> Problem {
    Problem(422, "unreadable", detail, field: "body")
  }
}
