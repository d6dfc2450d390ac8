import API
import Foundation
import Imports
import Money

struct Payment: Sendable {
  let charge: ScannedCharge
  /// What a receipt says of itself.
  var statedPeriod: SubscriptionPeriod?
  var isFromReceipt = false
}

/// The money that went out, from any kind of file.
struct Statement {
  static let mostRows = 50_000

  let options: ImportOptions
  let homeCurrency: Currency
  var payments: [Payment] = []
  var skipped: [ImportRow] = []
  var assumptions: Set<SubscriptionScan.Assumption> = []
  private var rowCount = 0

  init(_ file: ImportFile, homeCurrency: Currency) throws {
    options = file.options
    self.homeCurrency = homeCurrency
    let endings = [".csv", ".ofx", ".qfx", ".xml", ".eml", ".mbox"]
    let isSpreadsheet = try file.isZip && !file.unzipped { $0 == "xl/workbook.xml" }.isEmpty
    guard file.isZip, !isSpreadsheet else {
      try read(file)
      return
    }
    let parts = try file.unzipped { !$0.hasPrefix("__MACOSX") && endings.contains(where: $0.lowercased().hasSuffix) }
    guard !parts.isEmpty else {
      throw Problem.unreadable("The ZIP file holds no \(endings.joined(separator: ", ")) file.")
    }
    for (name, bytes) in parts.sorted(by: { $0.key < $1.key }) {
      do { try read(ImportFile(bytes, options: options)) } catch let problem as Problem where rowCount <= Self.mostRows
      {
        skip(name, problem)
      }
    }
  }

  private mutating func read(_ file: ImportFile) throws {
    if file.isZip { return try readTable(file) }
    if Self.isMail(file.bytes) { return try readMail(file.bytes) }
    if file.bytes.starts(with: "%PDF".utf8) {
      throw Problem.unreadable("A PDF cannot be read. Download the statement as CSV, OFX or CAMT.053.")
    }
    // A table past the limit is refused before it is decoded. The margin is for the lines above and below it.
    if !file.bytes.prefix(4000).contains(UInt8(ascii: "<")), case let rows = file.filledRowCount,
      rows > Self.mostRows + 1000
    {
      try expect(rows: rows)
    }
    let text = try file.text()
    if text.prefix(4000).uppercased().contains("<OFX") { return try readOFX(text) }
    if text.first(where: { !$0.isWhitespace }) == "<" { return try readCAMT(text) }
    try readTable(file)
  }

  /// Call it before reading so many rows.
  mutating func expect(rows count: Int) throws {
    rowCount += count
    guard rowCount <= Self.mostRows else {
      throw Problem.unreadable("A statement may have \(Self.mostRows) rows at most. Split the file.")
    }
  }

  mutating func skip(_ place: String, label: String = "", _ problem: Problem) {
    skipped.append(
      ImportRow(
        place: place, label: String(label.prefix(200)), outcome: .failed, message: String(problem.detail.prefix(500))))
  }

  /// `amount` is what went out; money that came in is left aside.
  mutating func add(_ amount: Amount, _ currency: Currency?, on date: Day, to text: String) {
    guard amount > .zero else { return }
    if currency ?? options.currency == nil { assumptions.insert(.homeCurrency) }
    let cost = Money(amount, currency ?? options.currency ?? homeCurrency).rounded
    let tidied = text.prefix(300).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    payments.append(Payment(charge: ScannedCharge(date: date, cost: cost, text: tidied)))
  }
}
