import API

extension ProblemReason {
  static let columnsDoNotFit = Self(
    "columns-do-not-fit",
    "The chosen columns do not fit this table."
  )
  static let damagedGzip = Self("damaged-gzip", "The gzip file is damaged or cut short.")
  static let damagedSpreadsheet = Self("damaged-spreadsheet", "The spreadsheet cannot be read.")
  static let dryRunRunning = Self("dry-run-running", "Wait until the dry run has finished.")
  static let emptyFile = Self("empty-file", "The file is empty.")
  static let exportSentAsImport = Self(
    "export-sent-as-import",
    "Import an account's export in the account's settings."
  )
  static let importStopped = Self(
    "import-stopped",
    "The import stopped before this row. Run it again."
  )
  static let moduleNotRun = Self("module-not-run", "This Magpie does not run this module.")
  static let noSuchImport = Self("no-such-import", "There is no such import.")
  static let noSuchKindOfImport = Self("no-such-kind-of-import", "There is no such kind of import.")
  static let notSpreadsheet = Self("not-spreadsheet", "The ZIP archive is not an XLSX spreadsheet.")
  static let notText = Self(
    "not-text",
    "The file is not text. If it is, save it as UTF-8, or choose UTF-16 as its encoding."
  )
  static let notZip = Self(
    "not-zip",
    "The file is not a ZIP archive, or it is damaged or encrypted."
  )
  static let nothingToImport = Self("nothing-to-import", "The file holds nothing to import.")
  static let numberTooLarge = Self("number-too-large", "A number in it is too large.")
  static let rowOfSums = Self(
    "row-of-sums",
    "This looks like the sum of the rows above. If it is not, move it up."
  )
  static let surplusCells = Self(
    "surplus-cells",
    "The row has more cells than the header. Put a cell that holds the separator in quotes."
  )
  static let unclosedQuote = Self(
    "unclosed-quote",
    "A quote opens in this row and never closes, so the rest of the file cannot be read."
  )
  static let unexpectedJSON = Self(
    "unexpected-json",
    "The file is not the kind of JSON that this import reads, or it is too large."
  )
  static let unclearEncoding = Self(
    "unclear-encoding",
    "The file has too few special letters to tell its encoding. Choose one, such as windows-1252."
  )
  static let unknownEncoding = Self(
    "unknown-encoding",
    "Enter a name such as windows-1252, windows-1251 or shift_jis."
  )

  static func notADate(text: some Parameter) -> Self {
    Self("not-a-date", "\"{text}\" is not a date. Write it as YYYY-MM-DD.", ["text": text])
  }

  static func notAnAmount(text: some Parameter) -> Self {
    Self("not-an-amount", "\"{text}\" is not an amount.", ["text": text])
  }

  static func notYesOrNo(text: some Parameter) -> Self {
    Self("not-yes-or-no", "\"{text}\" is neither yes nor no.", ["text": text])
  }

  static func tooManyCells(limit: Int) -> Self {
    Self(
      "too-many-cells",
      "A table may have {limit} cells at most. Split the file.",
      ["limit": limit]
    )
  }

  static func tooManyFiles(limit: Int) -> Self {
    Self("too-many-files", "The archive holds more than {limit} files.", ["limit": limit])
  }

  public static func tooManyRows(limit: Int) -> Self {
    Self(
      "too-many-rows",
      "An import may have {limit} rows at most. Split the file.",
      ["limit": limit]
    )
  }

  static func unclearDateOrder(text: some Parameter) -> Self {
    Self(
      "unclear-date-order",
      """
      "{text}" can be read in more than one order. Say whether the day or the month comes first.
      """,
      ["text": text]
    )
  }

  static func unclearDecimalMark(text: some Parameter) -> Self {
    Self(
      "unclear-decimal-mark",
      """
      "{text}" could have three decimals or be in the thousands. Say which mark the file uses for \
      decimals.
      """,
      ["text": text]
    )
  }

  static func unpackedTooLarge(limit: Int) -> Self {
    Self("unpacked-too-large", "Unpacked, the file is larger than {limit} MiB.", ["limit": limit])
  }
}
