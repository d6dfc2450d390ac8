import API
import Money
import Service

/// What a user may write into a series or an issue.
enum ComicFieldRules {
  static let years = 1800...2999

  static func series(_ new: NewComicSeries) throws -> NewComicSeries {
    try NewComicSeries(
      title: new.title.checked("title", length: 1...300),
      year: new.year?.checked("year", in: years),
      endYear: new.endYear?.checked(
        "endYear",
        in: (new.year ?? years.lowerBound)...years.upperBound
      ),
      publisher: new.publisher.filled("publisher", atMost: 200),
      description: new.description.filled("description", atMost: 10_000)
    )
  }

  static func issue(_ new: NewComicIssue, at path: String = "") throws -> NewComicIssue {
    if let day = new.onSaleDate, !years.contains(day.year) {
      throw Problem.invalid(
        path + "onSaleDate",
        "must be in the years \(years.lowerBound) to \(years.upperBound)",
        .yearOutOfRange(first: years.lowerBound, last: years.upperBound)
      )
    }
    let withoutHash = new.number?.drop { $0 == "#" }
    var issue = try NewComicIssue(
      number: withoutHash.map(String.init).filled(path + "number", atMost: 30),
      onSaleDate: new.onSaleDate,
      title: new.title.filled(path + "title", atMost: 500),
      description: new.description.filled(path + "description", atMost: 10_000)
    )
    issue.coverPrice = try new.coverPrice?.checkedPositive(path + "coverPrice")
    return issue
  }

  /// An outside service's token, which goes into a header.
  static func key(_ text: String, field: String) throws -> String {
    let key = try text.checked(field, length: 1...500)
    let visibleASCII = UInt8(ascii: "!")...UInt8(ascii: "~")
    guard key.utf8.allSatisfy(visibleASCII.contains) else {
      throw Problem.invalid(field, "may have no spaces or accents", .spacesOrAccents)
    }
    return key
  }

  static func rating(_ rating: Double?) throws -> Double? {
    guard let rating else { return nil }
    guard (0.5...5).contains(rating), (rating * 2).rounded() == rating * 2 else {
      throw Problem.invalid("rating", "must be from 0.5 to 5, in halves", .invalidRating)
    }
    return rating
  }
}

func comicName(_ series: String, number: String?) -> String {
  number.map { "\(series) #\($0)" } ?? series
}
