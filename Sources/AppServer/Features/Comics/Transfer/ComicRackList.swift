import API
import Foundation
import Imports
import Localization
import Markup
import Service

/// Reads a `.cbl` file.
enum ComicRackList {
  static func rows(in file: ImportFile) throws -> [FileRow<ComicImporter.Item>] {
    let text = try file.text()
    let root: XMLTree
    do { root = try XMLReader(decoded: text).rest() } catch {
      throw Problem.unreadable(.malformedXML, detail: error.description)
    }
    guard root.name == "ReadingList" else {
      throw Problem.unreadable(.notComicrackList)
    }
    let name = tidied(root.child(named: "Name")?.text) ?? "ComicRack"
    let books = root.descendants(named: "Book")
    var runs = Runs()
    let rows = try books.enumerated().map { index, book in
      let label = comicName(field("Series", of: book) ?? "", number: field("Number", of: book))
      return try FileRow(LocalizedText("book {number}", ["number": index + 1]), label: label) {
        var issue = try reference(to: book)
        let ids = databaseIDs(of: book)
        runs.place(
          &issue,
          seriesID: ids?.series,
          identity: ids?.issue ?? year(of: book).map(String.init)
        )
        return ComicImporter.Item(issue: issue, list: name)
      }
    }
    let withYears = try rows.guessingYears { index, issue in
      guard issue.volume == nil, let year = year(of: books[index]) else { return nil }
      return Day(year: year, month: 1, day: 1)
    }
    return try withYears.chained()
  }

  /// Of the databases that know the book's series, the first by name.
  private static func databaseIDs(of book: XMLTree) -> (series: String, issue: String?)? {
    let databases = book.children.filter { $0.name == "Database" }.map(\.attributes)
    let knowing = databases.filter { database in
      guard let series = Int(database["Series", default: ""]) else { return false }
      return series > 0
    }
    let first = knowing.min { $0["Name", default: ""] < $1["Name", default: ""] }
    guard let first else { return nil }
    let name = first["Name", default: ""].lowercased().prefix(20)
    return ("\(name) \(first["Series", default: ""])", first["Issue"])
  }

  /// Tells apart the series of a list that share a title and a volume.
  private struct Runs {
    private var firstKeys: [[String]: String?] = [:]
    private var identities: [[String?]: [String]] = [:]

    /// A database's id names the series. Where a number comes again as another book, that is
    /// another series too.
    mutating func place(_ issue: inout IssueReference, seriesID: String?, identity: String?) {
      guard let volume = issue.year ?? issue.volume else {
        issue.runKey = seriesID
        return
      }
      let title = [issue.titleKey, String(volume)]
      let book = title + [seriesID, IssueNumber(issue.number).key]
      let turn = identity.map { self.turn(of: $0, as: book) } ?? 0
      issue.runKey = turn == 0 ? seriesID : "\(seriesID ?? "")#\(turn + 1)"
      guard let firstKey = firstKeys[title] else {
        firstKeys.updateValue(issue.runKey, forKey: title)
        issue.isNamesake = false
        return
      }
      issue.isNamesake = issue.runKey != nil && issue.runKey != firstKey
    }

    /// How many different books have come under this title and number before this one.
    private mutating func turn(of identity: String, as book: [String?]) -> Int {
      let earlier = identities[book, default: []]
      if let turn = earlier.firstIndex(of: identity) { return turn }
      identities[book] = earlier + [identity]
      return earlier.count
    }
  }

  private static func reference(to book: XMLTree) throws -> IssueReference {
    guard let series = field("Series", of: book) else {
      throw Problem.unreadable(.columnEmpty(column: "Series"))
    }
    let volume = try volume(of: book)
    let isYear = volume.map(ComicFieldRules.years.contains) ?? false
    let metron = book.children.first { child in
      child.name == "Database" && child.attributes["Name"]?.lowercased() == "metron"
    }
    return IssueReference(
      series: series,
      year: isYear ? volume : nil,
      volume: isYear ? nil : volume,
      number: field("Number", of: book),
      metronID: metron?.attributes["Issue"].flatMap { Int($0) }
    )
  }

  /// The issue's own.
  private static func year(of book: XMLTree) -> Int? {
    guard let text = field("Year", of: book), let year = Int(text) else { return nil }
    return ComicFieldRules.years.contains(year) ? year : nil
  }

  /// It is mostly the year in which the series began. Programs write -1, 0 or None for one that
  /// they do not know.
  private static func volume(of book: XMLTree) throws -> Int? {
    guard let written = field("Volume", of: book) else { return nil }
    let digits = written.drop { $0.isLetter || ". ".contains($0) }
    guard let volume = Int(digits), volume > 0 else { return nil }
    guard volume <= ComicFieldRules.years.upperBound else {
      throw Problem.unreadable(.unreadableVolume(text: written))
    }
    return volume
  }

  private static func field(_ name: String, of book: XMLTree) -> String? {
    tidied(book.attributes[name] ?? book.child(named: name)?.text)
  }

  private static func tidied(_ text: String?) -> String? {
    let words = (text ?? "").split(whereSeparator: \.isWhitespace)
    return words.isEmpty ? nil : words.joined(separator: " ")
  }
}

extension [FileRow<ComicImporter.Item>] {
  /// Tells each book which comes before it. A list holds a book once, so one that comes again stays
  /// where it was.
  fileprivate func chained() throws -> Self {
    var seen: Set<IssueReference> = []
    var previous: IssueReference?
    return try map { row in
      guard var item = try? row.item.get(), seen.insert(item.issue).inserted else { return row }
      item.place = previous.map(ComicImporter.Place.after) ?? .first
      previous = item.issue
      return try FileRow(row.place, label: row.label) { item }
    }
  }
}
