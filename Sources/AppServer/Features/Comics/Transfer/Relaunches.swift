import API
import Imports
import Localization

extension [FileRow<ComicImporter.Item>] {
  /// Gives a year to the series that have none. Titles are relaunched, so one title may be several
  /// series.
  func guessingYears(date: (Int, IssueReference) -> Day?) throws -> Self {
    let items = map { try? $0.item.get() }
    let books = items.enumerated().compactMap { row, item -> Relaunches.Book? in
      guard let issue = item?.issue else { return nil }
      return Relaunches.Book(row: row, issue: issue, date: date(row, issue))
    }
    let runs = Relaunches.runsByRow(of: books)
    return try enumerated().map { index, row in
      guard var item = items[index], item.issue.year == nil, let run = runs[index] else {
        return row
      }
      item.issue.year = run.year
      item.issue.isYearGuessed = run.isGuessed
      item.issue.continuesRun = run.lacksStart
      return try FileRow(row.place, label: row.label) { item }
    }
  }
}

/// Splits the books of one title into runs: the series from one launch to the next.
private enum Relaunches {
  struct Book {
    let row: Int
    let issue: IssueReference
    let date: Day?
  }

  struct Run {
    let year: Int
    var isGuessed = false
    var lacksStart = false
  }

  private struct DatedBook {
    let book: Book
    let date: Day
    let number: IssueNumber

    /// A reprint, or a book without a number, says nothing of where a series starts.
    var isOriginal: Bool { !number.key.isEmpty && book.issue.isReprint != true }
    var isFirstIssue: Bool { isOriginal && number.key == "1" }
  }

  private static let daysInLongestYear = 366

  static func runsByRow(of books: [Book]) -> [Int: Run] {
    let byTitle = Dictionary(grouping: books) { book in
      [book.issue.titleKey, book.issue.volume?.description, book.issue.runKey]
    }
    var runs: [Int: Run] = [:]
    for namesakes in byTitle.values.flatMap(splitByPublisher) {
      runs.merge(runsByRow(ofOneTitle: namesakes)) { _, later in later }
    }
    return runs
  }

  /// Where only one publisher is named, the books that name none are taken to be its own.
  private static func splitByPublisher(_ books: [Book]) -> [[Book]] {
    let byPublisher = Dictionary(grouping: books) { $0.issue.publisher?.lowercased() }
    let namedCount = byPublisher.keys.count { $0 != nil }
    return namedCount > 1 ? Array(byPublisher.values) : [books]
  }

  /// Where the file gives the year for some of a series' books, that holds for the others.
  private static func runsByRow(ofOneTitle books: [Book]) -> [Int: Run] {
    var runs: [Int: Run] = [:]
    var latest = books.compactMap(\.issue.year).max().map { Run(year: $0) }
    for (position, series) in splitAtRelaunches(inOrderOfDate(books)).enumerated() {
      let run: Run
      if let statedYear = series.compactMap(\.book.issue.year).max() {
        run = Run(year: statedYear)
      } else {
        let lacksStart = position == 0 && !series.contains(where: \.isFirstIssue)
        run = Run(year: series[0].date.year, isGuessed: true, lacksStart: lacksStart)
      }
      for dated in series { runs[dated.book.row] = run }
      latest = run
    }
    // What has no date yet belongs to the latest.
    for book in books where book.date == nil { runs[book.row] = latest }
    return runs
  }

  private static func inOrderOfDate(_ books: [Book]) -> [DatedBook] {
    let dated = books.compactMap { book -> DatedBook? in
      guard let date = book.date else { return nil }
      return DatedBook(book: book, date: date, number: IssueNumber(book.issue.number))
    }
    return dated.sorted { one, other in
      (one.date, one.number, one.book.row) < (other.date, other.number, other.book.row)
    }
  }

  /// A new series starts where the numbers go back to 1, or to one that came out more than a year
  /// before.
  private static func splitAtRelaunches(_ books: [DatedBook]) -> [[DatedBook]] {
    var finished: [[DatedBook]] = []
    var current: [DatedBook] = []
    var firstDates: [String: Day] = [:]

    func isRelaunch(_ book: DatedBook) -> Bool {
      guard book.isOriginal, !firstDates.isEmpty else { return false }
      let startOfSeries = book.isFirstIssue ? current.first?.date : nil
      guard let earlier = firstDates[book.number.key] ?? startOfSeries else { return false }
      return earlier.distance(to: book.date) > daysInLongestYear
    }

    for book in books {
      if isRelaunch(book) {
        finished.append(current)
        current = []
        firstDates = [:]
      }
      current.append(book)
      if book.isOriginal, firstDates[book.number.key] == nil {
        firstDates[book.number.key] = book.date
      }
    }
    return current.isEmpty ? finished : finished + [current]
  }
}
