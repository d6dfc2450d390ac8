import API

/// The reasons that more than one module gives.
extension ProblemReason {
  public static let adminOnly = Self("admin-only", "Only the administrator may do this.")
  public static let columnsNotFound = Self(
    "columns-not-found",
    "Some columns were not found. Say which column is what."
  )
  public static let databaseUnreachable = Self(
    "database-unreachable",
    "The database cannot be reached. Try again in a moment."
  )
  public static let diskFull = Self(
    "disk-full",
    "The server's disk is full. Tell the administrator."
  )
  public static let endBeforeStart = Self(
    "end-before-start",
    "The end must not be before the start."
  )
  public static let invalidAmount = Self("invalid-amount", "Enter an amount, such as 12.99.")
  public static let invalidDay = Self("invalid-day", "Enter a date that exists.")
  public static let invalidEmail = Self("invalid-email", "Enter an e-mail address.")
  public static let invalidWebAddress = Self(
    "invalid-web-address",
    "Enter an address that starts with http:// or https://."
  )
  public static let justRemoved = Self(
    "just-removed",
    "Something has just been removed. Reload, and try again."
  )
  public static let malformedRequest = Self(
    "malformed-request",
    "The app sent a request that Magpie cannot use."
  )
  public static let malformedXML = Self("malformed-xml", "The file is not valid XML.")
  public static let moduleOff = Self("module-off", "This module is switched off.")
  public static let noSuchCategory = Self("no-such-category", "There is no such category.")
  public static let noSuchEntry = Self("no-such-entry", "There is no such entry.")
  public static let noSuchInvitation = Self("no-such-invitation", "There is no such invitation.")
  public static let noSuchItem = Self("no-such-item", "There is no such item.")
  public static let noSuchOperation = Self("no-such-operation", "There is no such operation.")
  public static let noSuchProduct = Self("no-such-product", "There is no such product.")
  public static let noSuchThing = Self("no-such-thing", "There is no such thing.")
  public static let notPositive = Self("not-positive", "Enter more than zero.")
  public static let required = Self("required", "Fill in this field.")
  public static let serverBusy = Self("server-busy", "The server is busy. Try again in a moment.")
  public static let timeout = Self("timeout", "That took too long. Try again.")
  public static let tooMuchText = Self("too-much-text", "This is too long.")
  public static let unclearChange = Self("unclear-change", "Say what should change.")
  public static let unknownCategory = Self("unknown-category", "Choose one of your categories.")
  public static let unknownTimeZone = Self(
    "unknown-time-zone",
    "Choose a time zone such as Europe/Rome."
  )
  public static let unstorableEntry = Self(
    "unstorable-entry",
    "It holds a value that cannot be stored."
  )
  public static let unstorableValue = Self(
    "unstorable-value",
    "A value is out of range, or holds a character that cannot be stored."
  )
  public static let wrongFormat = Self("wrong-format", "This value is not written as it should be.")

  public static func columnEmpty(column: some Parameter) -> Self {
    Self("column-empty", "The {column} is missing.", ["column": column])
  }

  public static func entryCount(minimum: some Parameter, maximum: some Parameter) -> Self {
    Self(
      "entry-count",
      "Choose from {minimum} to {maximum}.",
      ["minimum": minimum, "maximum": maximum]
    )
  }

  public static func fileTooLarge(limit: Int) -> Self {
    Self("file-too-large", "The file would be larger than {limit} MiB.", ["limit": limit])
  }

  public static func notANumber(text: some Parameter) -> Self {
    Self("not-a-number", "\"{text}\" is not a number.", ["text": text])
  }

  public static func outOfRange(minimum: some Parameter, maximum: some Parameter) -> Self {
    Self(
      "out-of-range",
      "Enter a value from {minimum} to {maximum}.",
      ["minimum": minimum, "maximum": maximum]
    )
  }

  public static func outOfScope(scope: some Parameter) -> Self {
    Self("out-of-scope", "A token with the scope `{scope}` cannot do this.", ["scope": scope])
  }

  public static func tooLong(limit: Int) -> Self {
    Self("too-long", "Use {limit} characters at most.", ["limit": limit])
  }

  public static func tooManyDecimals(currency: some Parameter, decimals: Int) -> Self {
    Self(
      "too-many-decimals",
      "Decimals allowed in {currency}: {decimals}.",
      ["currency": currency, "decimals": decimals]
    )
  }

  public static func tooManyEntries(limit: Int) -> Self {
    Self("too-many-entries", "There may be {limit} at most.", ["limit": limit])
  }

  public static func tooManyLists(limit: Int) -> Self {
    Self("too-many-lists", "You can have {limit} lists at most.", ["limit": limit])
  }

  public static func tooShort(minimum: some Parameter) -> Self {
    Self("too-short", "Use at least {minimum} characters.", ["minimum": minimum])
  }
}
