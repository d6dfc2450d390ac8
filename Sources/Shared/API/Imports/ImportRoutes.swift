import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct Import: Payload, Identifiable {
  public typealias ID = Identifier<Import>

  public enum Status: String, OpenEnum {
    case running, done, unknown
  }

  public var id: ID
  public var kind: String
  /// In a dry run, the counts say what would happen.
  public var dryRun: Bool
  public var status: Status
  /// It grows while a list is read page by page.
  public var total: Int
  public var added: Int
  /// Rows that changed something that was already there.
  public var changed: Int
  /// Rows that were already there.
  public var unchanged: Int
  public var failed: Int
  public var createdAt: Date

  public init(
    id: ID,
    kind: String,
    dryRun: Bool,
    status: Status,
    total: Int,
    added: Int,
    unchanged: Int,
    failed: Int,
    createdAt: Date,
    changed: Int = 0
  ) {
    self.id = id
    self.kind = kind
    self.dryRun = dryRun
    self.status = status
    self.total = total
    self.added = added
    self.changed = changed
    self.unchanged = unchanged
    self.failed = failed
    self.createdAt = createdAt
  }
}

public struct ImportRow: Payload {
  public enum Outcome: String, OpenEnum {
    case waiting, added, changed, unchanged, failed, unknown
  }

  /// Where it is in the file, such as `line 7`.
  public var place: String
  public var label: String
  public var outcome: Outcome
  /// What was read from the row, or why it could not be taken.
  public var message: String?

  public init(place: String, label: String, outcome: Outcome, message: String? = nil) {
    self.place = place
    self.label = label
    self.outcome = outcome
    self.message = message
  }
}

public struct ImportOptions: Payload {
  public enum DecimalMark: String, APIEnum {
    case point, comma
  }

  public enum DateOrder: String, APIEnum {
    case dayFirst = "day-first"
    case monthFirst = "month-first"
    case yearFirst = "year-first"
  }

  public enum Sign: String, APIEnum {
    case negative, positive
  }

  public enum Scale: String, APIEnum {
    case units, cents
  }

  public enum OtherStates: String, APIEnum {
    case booked
    case notBooked = "not-booked"
  }

  /// Reports what would happen, and changes nothing.
  public var dryRun: Bool?
  /// For amounts whose currency the file does not name.
  public var currency: Currency?
  /// Settles amounts such as `1.234`, where the file itself does not.
  public var decimalMark: DecimalMark?
  /// Settles dates such as `01/02/2027`, where the file itself does not.
  public var dateOrder: DateOrder?
  /// A legacy encoding such as `windows-1250`, for a file that is not Unicode. Without it, that is
  /// guessed.
  public var encoding: String?
  /// Makes new trackings private.
  public var `private`: Bool?
  /// Each column's role, in the file's order, with `-` for one to leave out. A preview lists the
  /// roles.
  public var columns: [String]?
  /// Which amounts of a bank statement are payments.
  public var sign: Sign?
  /// With `cents`, 1299 is 12.99.
  public var scale: Scale?
  /// The keys of those of a preview's `doubts` whose rows are payments.
  public var payments: [String]?
  /// The keys of those whose rows are none.
  public var notPayments: [String]?
  /// One answer to all other `doubts`, where `booked` makes their rows payments. Without it, they
  /// are left out and reported.
  public var otherStates: OtherStates?
  /// That of a bank statement's latest row, where its dates have none.
  public var year: Int?
  /// Keeps what is said here about reading a table, but for the currency and the year, for later
  /// ones with the same headings.
  public var remember: Bool?
  /// Where bare ASINs are sold, such as `amazon.de`.
  public var marketplace: String?

  public init(
    dryRun: Bool? = nil,
    currency: Currency? = nil,
    decimalMark: DecimalMark? = nil,
    dateOrder: DateOrder? = nil,
    encoding: String? = nil,
    private: Bool? = nil,
    columns: [String]? = nil,
    sign: Sign? = nil,
    scale: Scale? = nil,
    remember: Bool? = nil,
    marketplace: String? = nil,
    otherStates: OtherStates? = nil,
    year: Int? = nil,
    payments: [String]? = nil,
    notPayments: [String]? = nil
  ) {
    self.dryRun = dryRun
    self.currency = currency
    self.decimalMark = decimalMark
    self.dateOrder = dateOrder
    self.encoding = encoding
    self.private = `private`
    self.columns = columns
    self.sign = sign
    self.scale = scale
    self.remember = remember
    self.marketplace = marketplace
    self.otherStates = otherStates
    self.year = year
    self.payments = payments
    self.notPayments = notPayments
  }
}

public struct ImportRowQuery: Payload {
  public var outcome: ImportRow.Outcome?

  public init(outcome: ImportRow.Outcome? = nil) {
    self.outcome = outcome
  }
}

public struct ImportKind: Payload {
  public var kind: String
  public var feature: Feature
  public var summary: String

  public init(kind: String, feature: Feature, summary: String) {
    self.kind = kind
    self.feature = feature
    self.summary = summary
  }
}

public enum ImportRoutes {
  public static let kinds = Route<Empty, Empty, Page<ImportKind>>(
    "listImportKinds",
    .get,
    "/imports/kinds",
    access: .user,
    summary: "What can be imported"
  )
  public static let start = Route<String, Upload<ImportOptions>, Import>(
    "startImport",
    .post,
    "/imports/kinds/{kind}",
    access: .user,
    status: 201,
    bodyLimit: 64 << 20,
    deadline: 120,
    summary: "Import a file; it runs as a job, and is safe to repeat"
  )
  public static let preview = Route<String, Upload<ImportOptions>, FilePreview>(
    "previewImport",
    .post,
    "/imports/kinds/{kind}/preview",
    access: .user,
    bodyLimit: 64 << 20,
    deadline: 120,
    summary: "How a table would be read, and what is in doubt"
  )
  public static let list = Route<Empty, Empty, Page<Import>>(
    "listImports",
    .get,
    "/imports",
    access: .user,
    summary: "The imports of the past week, newest first"
  )
  public static let get = Route<Import.ID, Empty, Import>(
    "getImport",
    .get,
    "/imports/{id}",
    access: .user,
    summary: "An import's progress"
  )
  public static let rows = Route<Import.ID, ImportRowQuery, Page<ImportRow>>(
    "listImportRows",
    .get,
    "/imports/{id}/rows",
    access: .user,
    summary: "What became of each row"
  )
  public static let confirm = Route<Import.ID, Empty, Import>(
    "confirmImport",
    .post,
    "/imports/{id}/confirmation",
    access: .user,
    summary: "Carry out a finished dry run"
  )

  static let group = RouteGroup("Imports", [kinds, start, preview, list, get, rows, confirm])
}
