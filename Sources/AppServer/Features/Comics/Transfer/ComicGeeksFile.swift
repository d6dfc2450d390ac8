import API
import Foundation
import Imports
import Money
import Service

/// Reads the League of Comic Geeks export.
enum ComicGeeksFile {
  private static let series = Table.Column("Series Name")
  private static let fullTitle = Table.Column("Full Title")
  private static let publisher = Table.Column("Publisher Name")
  private static let date = Table.Column("Release Date", holding: .date)
  private static let read = Table.Column("Marked Read")
  private static let rating = Table.Column("My Rating")
  private static let lists: [(holding: ComicHolding, column: Table.Column)] = [
    (.owned, Table.Column("In Collection")), (.pulled, Table.Column("In Pull List")),
    (.wished, Table.Column("In Wish List")),
  ]
  private static let paid = Table.Column("Price Paid", holding: .money)
  private static let bought = Table.Column("Date Purchased", holding: .date)
  private static let coverPrice = Table.Column("Cover Price", holding: .money)

  static func table(in file: ImportFile) throws -> Table {
    let optional = [publisher, date, read, rating, paid, bought, coverPrice] + lists.map(\.column)
    return try Table(file, required: [series, fullTitle], optional: optional)
  }

  static func rows(in file: ImportFile) throws -> [FileRow<ComicImporter.Item>] {
    let table = try table(in: file)
    let dates = table.dateFormat()
    let amounts = table.amountFormat()
    func day(_ column: Table.Column, in row: Table.Row) throws -> Day? {
      guard let text = row[column], text != "0000-00-00" else { return nil }
      return try dates.read(text, column: column.role)
    }
    // 0 stands for a price that was not entered.
    func price(_ column: Table.Column, in row: Table.Row) throws -> ComicImporter.Price? {
      guard let text = row[column] else { return nil }
      let read = try amounts.read(text, column: column.role)
      guard read.amount != .zero else { return nil }
      return ComicImporter.Price(amount: read.amount, currency: read.currency)
    }
    func isTicked(_ column: Table.Column, in row: Table.Row) throws -> Bool {
      guard let text = row[column] else { return false }
      return try Bool(cell: text, column: column.role)
    }
    let rows = try table.fileRows(labelledBy: fullTitle) { row in
      var issue = try reference(series: row[series], fullTitle: row[fullTitle])
      issue.isReprint = row[fullTitle]?.lowercased().contains(
        /#\S+\s.*(print|facsimile|edition|reissue)/
      )
      issue.publisher = row[publisher]
      issue.onSaleDate = try day(date, in: row)
      let list = try lists.first { try isTicked($0.column, in: row) }
      return try ComicImporter.Item(
        issue: issue,
        isRead: isTicked(read, in: row),
        rating: row[rating].flatMap(stars),
        holding: list?.holding,
        paid: price(paid, in: row),
        acquiredOn: day(bought, in: row),
        coverPrice: price(coverPrice, in: row)
      )
    }
    return try rows.guessingYears { _, issue in issue.onSaleDate }
  }

  /// From `Batman (Vol. 3) (2016 - Present)` and `Batman #50 Variant`. An annual is a series of its
  /// own, as on Metron.
  static func reference(series: String?, fullTitle: String?) throws -> IssueReference {
    guard let fullTitle = fullTitle?.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    else {
      throw Problem.unreadable(.columnEmpty(column: "Full Title"))
    }
    let mark = fullTitle.range(of: " #", options: .backwards)
    let named = run(in: String(fullTitle[..<(mark?.lowerBound ?? fullTitle.endIndex)]))
    let stated = series.map(run)
    guard let mark, let number = fullTitle[mark.upperBound...].split(separator: " ").first else {
      return IssueReference(
        series: stated?.title ?? named.title,
        year: stated?.year,
        title: fullTitle
      )
    }
    guard let stated,
      IssueReference(series: stated.title).titleKey == IssueReference(series: named.title).titleKey
    else {
      return IssueReference(series: named.title, year: named.year, number: String(number))
    }
    return IssueReference(
      series: stated.title,
      year: stated.year ?? named.year,
      number: String(number)
    )
  }

  static func run(in name: String) -> (title: String, year: Int?) {
    let name = name.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    let yearInBrackets = name.range(
      of: #"(?<=\()(18|19|20)\d\d(?=\s*[-–)])"#,
      options: .regularExpression
    )
    let year = yearInBrackets.flatMap { Int(name[$0]) }
    let title = name.replacingOccurrences(
      of: #"(?i)\s*\((vol\.? ?\d+|(18|19|20)\d\d(\s*[-–][^)]{0,12})?)\)"#,
      with: "",
      options: .regularExpression
    )
    return (title, year)
  }

  /// 0 stands for no rating.
  private static func stars(_ text: String) throws -> Double? {
    guard let stars = Double(text.replacing(",", with: ".")), (0...5).contains(stars),
      (stars * 2).rounded() == stars * 2
    else {
      throw Problem.unreadable(.unreadableRating(text: text))
    }
    return stars == 0 ? nil : stars
  }
}
