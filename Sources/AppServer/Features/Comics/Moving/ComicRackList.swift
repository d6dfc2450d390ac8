import API
import Foundation
import Imports
import Markup

/// Reads a `.cbl` file.
enum ComicRackList {
  static func rows(in file: ImportFile) throws -> [FileRow<ComicImporter.Item>] {
    let text = try file.text()
    let root: XMLTree
    do { root = try XMLTree(decoded: text) } catch { throw Problem.unreadable(error.description) }
    guard root.name == "ReadingList" else {
      throw Problem.unreadable("The file is not a ComicRack reading list, which starts with ReadingList.")
    }
    let name = tidied(root.child(named: "Name")?.text) ?? "ComicRack"
    let books = root.descendants(named: "Book")
    return try books.enumerated().map { index, book in
      func field(_ name: String) -> String? { tidied(book.attributes[name] ?? book.child(named: name)?.text) }
      // ComicRack writes -1 for a number that it does not know.
      func whole(_ name: String) throws -> Int? {
        guard let text = field(name), text != "-1", text != "0" else { return nil }
        guard let number = Int(text), (1...Fields.years.upperBound).contains(number) else {
          throw Problem.unreadable("The \(name) \"\(text)\" is neither a year nor a volume's number.")
        }
        return number
      }
      return try FileRow("book \(index + 1)", label: comicName(field("Series") ?? "", number: field("Number"))) {
        guard let series = field("Series") else { throw Problem.unreadable("The Series is missing.") }
        // Volume is mostly the year in which the series began. Year is the issue's own.
        let volume = try whole("Volume")
        let isYear = volume.map(Fields.years.contains) ?? false
        let metron = book.children.first { $0.name == "Database" && $0.attributes["Name"]?.lowercased() == "metron" }
        let issue = IssueReference(
          series: series, year: isYear ? volume : nil, volume: isYear ? nil : volume, number: field("Number"),
          metronID: metron?.attributes["Issue"].flatMap { Int($0) })
        return ComicImporter.Item(issue: issue, list: name)
      }
    }.guessingYears { index, issue in
      let year = books[index].attributes["Year"].flatMap { Int($0) }
      return year.flatMap { issue.volume == nil && Fields.years.contains($0) ? Day(year: $0, month: 1, day: 1) : nil }
    }
  }

  private static func tidied(_ text: String?) -> String? {
    let words = (text ?? "").split(whereSeparator: \.isWhitespace)
    return words.isEmpty ? nil : words.joined(separator: " ")
  }
}
