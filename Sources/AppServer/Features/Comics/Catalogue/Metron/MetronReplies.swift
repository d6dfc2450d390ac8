import API
import Foundation
import Money

struct MetronName: Decodable {
  let name: String
}

/// A series in a list, on its own, or inside an issue. Each has other fields.
struct MetronSeries: Decodable {
  let id: Int?
  let name: String?
  /// In a list: `Saga TPB (2012)`.
  let series: String?
  let volume: Int?
  let yearBegan: Int?
  let yearEnd: Int?
  let seriesType: MetronName?
  let status: String?
  var publisher: MetronName?
  let desc: String?
  let issueCount: Int?
  let resourceUrl: String?

  private static let suffixes = [
    "Trade Paperback": " TPB", "Hardcover": " HC", "Hard Cover": " HC", "Graphic Novel": " GN",
  ]

  /// A collected edition has the name of its series, so Metron's labels add its format.
  var title: String? {
    if let series { return Self.title(inLabel: series, year: yearBegan) }
    guard let name else { return nil }
    guard let seriesType, let suffix = Self.suffixes[seriesType.name] else { return name }
    return name + suffix
  }

  var isOngoing: Bool? { status.map { !["completed", "cancelled"].contains($0.lowercased()) } }

  static func title(inLabel label: String, year: Int?) -> String {
    guard let year, let brackets = label.range(of: " (\(year))", options: .backwards) else {
      return label
    }
    return String(label[..<brackets.lowerBound])
  }
}

/// An issue in a list, or on its own.
struct MetronIssue: Decodable {
  struct Credit: Decodable {
    let creator: String
    let role: [MetronName]?
  }

  let id: Int
  let series: MetronSeries
  let number: String?
  /// In a list: `Saga TPB (2012) #1`.
  let issue: String?
  let storeDate: Day?
  let coverDate: Day?
  let image: String?
  let publisher: MetronName?
  /// Of a collection.
  let title: String?
  /// Of its stories.
  let name: [String]?
  let desc: String?
  let credits: [Credit]?
  let resourceUrl: String?
  let price: String?
  let priceCurrency: String?

  var listed: CatalogueWriter.ListedIssue {
    .init(id: id, number: number, onSaleDate: storeDate, coverDate: coverDate, image: image)
  }

  var details: CatalogueWriter.IssueDetails {
    let ownTitle = title ?? ""
    let creators = credits?.map { credit in
      ComicCreator(name: credit.creator, roles: credit.role?.map(\.name) ?? [])
    }
    let currency = priceCurrency ?? "USD"
    return CatalogueWriter.IssueDetails(
      title: ownTitle.isEmpty ? name?.joined(separator: "; ") : ownTitle,
      description: desc,
      creators: creators ?? [],
      url: resourceUrl,
      coverPrice: price.flatMap { Money("\($0) \(currency)") }
    )
  }

  var seriesTitle: String? {
    guard let issue, let year = series.yearBegan, issue.contains(" (\(year))") else {
      return series.title
    }
    return MetronSeries.title(inLabel: issue, year: year)
  }
}
