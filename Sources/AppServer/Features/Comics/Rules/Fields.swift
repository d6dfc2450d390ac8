import API
import Service

/// What a user may write into a series or an issue.
enum Fields {
  static let years = 1800...2999

  /// Trimmed, and nil if that leaves nothing.
  static func text(_ text: String?, _ field: String, atMost length: Int) throws -> String? {
    try text.map { try $0.checked(field, length: 0...length) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  static func series(_ new: NewComicSeries) throws -> NewComicSeries {
    try NewComicSeries(
      title: new.title.checked("title", length: 1...300), year: new.year?.checked("year", in: years),
      endYear: new.endYear?.checked("endYear", in: (new.year ?? years.lowerBound)...years.upperBound),
      publisher: text(new.publisher, "publisher", atMost: 200),
      description: text(new.description, "description", atMost: 10_000))
  }

  static func issue(_ new: NewComicIssue, at path: String = "") throws -> NewComicIssue {
    guard new.onSaleDate.map({ years.contains($0.year) }) != false else {
      throw Problem.invalid(path + "onSaleDate", "must be in the years \(years.lowerBound) to \(years.upperBound)")
    }
    return try NewComicIssue(
      number: text(new.number.map { String($0.drop { $0 == "#" }) }, path + "number", atMost: 30),
      onSaleDate: new.onSaleDate,
      title: text(new.title, path + "title", atMost: 500),
      description: text(new.description, path + "description", atMost: 10_000))
  }

  static func rating(_ rating: Double?) throws -> Double? {
    guard let rating else { return nil }
    guard (0.5...5).contains(rating), (rating * 2).rounded() == rating * 2 else {
      throw Problem.invalid("rating", "must be from 0.5 to 5, in halves")
    }
    return rating
  }
}

func comicName(_ series: String, number: String?) -> String { number.map { "\(series) #\($0)" } ?? series }
