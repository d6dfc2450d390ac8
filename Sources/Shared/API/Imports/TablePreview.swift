/// How a file would be read. Nothing of it is stored.
public struct FilePreview: Payload {
  /// Null for a file that is no table.
  public var table: TablePreview?

  public init(table: TablePreview?) {
    self.table = table
  }
}

public struct TablePreview: Payload {
  /// What must be said, in the option of this name, before the table can be read.
  public enum Question: String, OpenEnum {
    case columns, sign, scale, dateOrder, decimalMark, currency, encoding, otherStates, year,
      unknown
  }

  /// A few words of the file, as one encoding reads them.
  public struct Spelling: Payload {
    public var encoding: String
    public var text: String

    public init(encoding: String, text: String) {
      self.encoding = encoding
      self.text = text
    }
  }

  public struct Column: Payload {
    /// Empty where the table has none.
    public var heading: String
    /// One of the table's `roles`, or null for a column that is left out.
    public var role: String?

    public init(heading: String, role: String?) {
      self.heading = heading
      self.role = role
    }
  }

  public struct Line: Payload {
    public enum Verdict: String, OpenEnum {
      case payment
      case moneyIn = "money-in"
      case notBooked = "not-booked"
      case unreadable, unknown
    }

    /// Dates and numbers as they were understood, and the rest as it is written.
    public var cells: [String]
    /// For a line of a bank statement.
    public var verdict: Verdict?
    /// Why such a line cannot be read, or what must be said about it.
    public var problem: Problem?

    public init(cells: [String], verdict: Verdict? = nil, problem: Problem? = nil) {
      self.cells = cells
      self.verdict = verdict
      self.problem = problem
    }
  }

  /// Some rows of a bank statement that may be no payments, all for one reason.
  public struct Doubt: Payload {
    /// For the options `payments` and `notPayments`. It is the same in later files.
    public var key: String
    public var problem: Problem
    /// The first three that its rows name.
    public var payees: [String]
    public var lineCount: Int
    /// Null until the user has said.
    public var isPayment: Bool?

    public init(key: String, problem: Problem, payees: [String], lineCount: Int, isPayment: Bool?) {
      self.key = key
      self.problem = problem
      self.payees = payees
      self.lineCount = lineCount
      self.isPayment = isPayment
    }
  }

  public var columns: [Column]
  /// What a column can be.
  public var roles: [String]
  /// The roles that some column must have, and none has.
  public var missingRoles: [String]
  /// The first few.
  public var lines: [Line]
  public var lineCount: Int
  /// The options as they were given, remembered or told from the file. Null for those that play no
  /// part.
  public var reading: ImportOptions
  /// The user's choices for these headings were used.
  public var isRemembered: Bool
  public var questions: [Question]
  /// The answers to choose from, where the `encoding` is asked or was guessed from little.
  public var spellings: [Spelling]?
  /// Up to 20, the open ones before all. While one is open, `otherStates` is among the `questions`.
  public var doubts: [Doubt]?

  public init(
    columns: [Column],
    roles: [String],
    missingRoles: [String],
    lines: [Line],
    lineCount: Int,
    reading: ImportOptions,
    isRemembered: Bool,
    questions: [Question],
    spellings: [Spelling]? = nil,
    doubts: [Doubt]? = nil
  ) {
    self.columns = columns
    self.roles = roles
    self.missingRoles = missingRoles
    self.lines = lines
    self.lineCount = lineCount
    self.reading = reading
    self.isRemembered = isRemembered
    self.questions = questions
    self.spellings = spellings
    self.doubts = doubts
  }
}
