import API
import Foundation
import Imports
import Localization
import Money
import Runtime

struct Payment: Sendable {
  let charge: ScannedCharge
  /// What a receipt says of itself.
  var statedPeriod: SubscriptionPeriod?
  var isFromReceipt = false
}

/// The money that went out, from any kind of file.
struct Statement {
  private enum Format {
    case table, mail, archive
    case ofx(String)
    case camt(String)
  }

  static let mostRows = 50_000
  private static let tooLong = Problem.unreadable(.statementTooLong(limit: mostRows))

  let options: ImportOptions
  let homeCurrency: Currency
  /// For the report of what was skipped.
  let locale: UserLocale
  var payments: [Payment] = []
  /// They become payments once all are read, as several may tell of one.
  var receipts: [Receipt] = []
  var skipped: [ImportRow] = []
  var assumptions: Set<SubscriptionScan.Assumption> = []
  private var rowCount = 0

  init(_ file: ImportFile, homeCurrency: Currency, locale: UserLocale = .english) throws {
    self.locale = locale
    options = file.options
    self.homeCurrency = homeCurrency
    try read(file, opensArchives: true)
    payments += Purchase.payments(in: receipts)
  }

  /// Nil for a file that is no table.
  static func table(in file: ImportFile, homeCurrency: Currency) throws -> BankTable? {
    guard case .table = try format(of: file) else { return nil }
    return try BankTable(file, homeCurrency: homeCurrency)
  }

  private mutating func read(_ file: ImportFile, opensArchives: Bool) throws {
    switch try Self.format(of: file) {
    case .archive where opensArchives: try readArchive(file)
    case .table, .archive: try readTable(file)
    case .mail: try readMail(file.bytes)
    case .ofx(let text): try readOFX(text)
    case .camt(let text): try readCAMT(text)
    }
  }

  private mutating func readArchive(_ file: ImportFile) throws {
    let endings = [".csv", ".ofx", ".qfx", ".xml", ".eml", ".mbox"]
    let parts = try file.unzipped { name in
      !name.hasPrefix("__MACOSX") && endings.contains(where: name.lowercased().hasSuffix)
    }
    guard !parts.isEmpty else {
      throw Problem.unreadable(.noStatementInArchive(endings: endings.joined(separator: ", ")))
    }
    for (name, bytes) in parts.sorted(by: { $0.key < $1.key }) {
      do {
        try read(file.part(bytes), opensArchives: false)
      } catch let problem as Problem where problem != Self.tooLong {
        skip(LocalizedText(verbatim: name), problem)
      }
    }
  }

  private static func format(of file: ImportFile) throws -> Format {
    if file.isZip {
      let workbook = try file.unzipped { $0 == "xl/workbook.xml" }
      return workbook.isEmpty ? .archive : .table
    }
    if isMail(file.bytes) { return .mail }
    if file.bytes.starts(with: "%PDF".utf8) {
      throw Problem.unreadable(.pdfStatement)
    }
    // A table past the limit is refused before it is decoded. The margin is for the lines above and
    // below it.
    let isMarkup = file.bytes.prefix(4000).contains(UInt8(ascii: "<"))
    guard isMarkup || file.filledRowCount <= mostRows + 1000 else { throw tooLong }
    let text = try file.text()
    if text.prefix(4000).uppercased().contains("<OFX") { return .ofx(text) }
    return text.first { !$0.isWhitespace } == "<" ? .camt(text) : .table
  }

  /// Call it before reading so many rows.
  mutating func expect(rows count: Int) throws {
    rowCount += count
    guard rowCount <= Self.mostRows else { throw Self.tooLong }
  }

  mutating func skip(_ place: LocalizedText, label: String = "", _ problem: Problem) {
    skipped.append(
      ImportRow(
        place: place.text(in: locale),
        label: label.clipped(to: 200),
        outcome: .failed,
        message: problem.text(in: locale).clipped(to: 500)
      )
    )
  }

  /// `amount` is what went out; money that came in is left aside.
  mutating func add(_ amount: Amount, _ currency: Currency?, on date: Day, to text: String) {
    guard amount > .zero else { return }
    let stated = currency ?? options.currency
    if stated == nil { assumptions.insert(.homeCurrency) }
    let cost = Money(amount, stated ?? homeCurrency).rounded
    let tidied = text.prefix(300).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    payments.append(Payment(charge: ScannedCharge(date: date, cost: cost, text: tidied)))
  }
}
