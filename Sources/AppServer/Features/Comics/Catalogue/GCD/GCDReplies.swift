import API
import Foundation
import Money

/// The Grand Comics Database names a thing by its address, which ends in its id.
struct GCDLink: Decodable {
  let id: Int

  init(from decoder: any Decoder) throws {
    let path = try String(from: decoder).prefix { $0 != "?" }
    guard let id = path.split(separator: "/").last.flatMap({ Int($0) }) else {
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: "has no id")
      )
    }
    self.id = id
  }
}

struct GCDPublisher: Decodable {
  let name: String
}

struct GCDSeries: Decodable {
  let apiUrl: GCDLink
  let name: String
  let language: String?
  let yearBegan: Int?
  let yearEnded: Int?
  let notes: String?
  let publisher: GCDLink?
  /// A variant cover is `1 [Name]`, and an issue without a number is `[nn]`.
  let issueDescriptors: [String]?

  var issueCount: Int {
    guard let issueDescriptors else { return 0 }
    let numbers = issueDescriptors.map { $0.components(separatedBy: " [")[0] }
    return Set(numbers).count
  }
}

/// A row of a series' overview, or an issue on its own. What is not known is empty text.
struct GCDIssue: Decodable {
  struct Story: Decodable {
    let type: String?
    let title: String?
    let synopsis: String?
    let script: String?
    let pencils: String?
    let inks: String?
    let colors: String?
    let letters: String?

    fileprivate var credits: [(role: String, names: String?)] {
      [
        ("Writer", script), ("Penciller", pencils), ("Inker", inks), ("Colorist", colors),
        ("Letterer", letters),
      ]
    }
  }

  let issueId: Int?
  let series: GCDLink?
  let number: String
  let title: String?
  /// Either may be known to the month or year only: `2000-11`, `2000-11-00`.
  let onSaleDate: String?
  let keyDate: String?
  let coverUrl: String?
  let cover: String?
  /// Such as `2.95 USD; 4.50 CAD`.
  let price: String?
  let storySet: [Story]?

  func listed(as id: Int) -> CatalogueWriter.ListedIssue {
    let image = [coverUrl, cover].compactMap(\.self).first { !$0.isEmpty }
    return .init(
      id: id,
      number: number == "[nn]" ? nil : number,
      onSaleDate: onSaleDate.flatMap { Day($0) },
      coverDate: Self.month(in: keyDate) ?? Self.month(in: onSaleDate),
      image: image
    )
  }

  func details(as id: Int) -> CatalogueWriter.IssueDetails {
    let stories = (storySet ?? []).filter { $0.type == "comic story" }
    func joined(_ texts: [String?], by separator: String) -> String {
      texts.compactMap(\.self).filter { !$0.isEmpty }.joined(separator: separator)
    }
    let ownTitle = title ?? ""
    return .init(
      title: ownTitle.isEmpty ? joined(stories.map(\.title), by: "; ") : ownTitle,
      description: joined(stories.map(\.synopsis), by: "\n\n"),
      creators: Self.creators(of: stories),
      url: "https://www.comics.org/issue/\(id)/",
      coverPrice: Self.firstPrice(in: price ?? "")
    )
  }

  /// The first is that of the country of publication. Old money, such as `0-0-6 GBP`, is none.
  static func firstPrice(in text: String) -> Money? {
    let first = text.prefix { $0 != ";" }
    let withoutBrackets = first.filter { !"[]".contains($0) }
    let amountAndCurrency = withoutBrackets.split(separator: " ").prefix(2)
    return Money(amountAndCurrency.joined(separator: " "))
  }

  /// Month 00 stands for none, and 13 for the end of the year.
  private static func month(in date: String?) -> Day? {
    guard let parts = date?.split(separator: "-"), let first = parts.first,
      let year = Int(first), ComicFieldRules.years.contains(year)
    else { return nil }
    let month = parts.dropFirst().first.flatMap { Int($0) } ?? 1
    return Day(year: year, month: min(max(month, 1), 12), day: 1)
  }

  /// Each person once, with all their roles.
  private static func creators(of stories: [Story]) -> [ComicCreator] {
    var creators: [ComicCreator] = []
    for (role, credit) in stories.flatMap(\.credits) {
      for name in names(in: credit ?? "") {
        guard let index = creators.firstIndex(where: { $0.name == name }) else {
          creators.append(ComicCreator(name: name, roles: [role]))
          continue
        }
        if !creators[index].roles.contains(role) { creators[index].roles.append(role) }
      }
    }
    return creators
  }

  /// A credit lists names such as `A. Writer (plot); ?`.
  private static func names(in credit: String) -> [String] {
    let withoutRemarks = credit.replacing(/\([^)]*\)|\[[^\]]*\]/, with: "")
    let names = withoutRemarks.split(separator: ";").map { $0.trimmingCharacters(in: .whitespaces) }
    return names.filter { !["", "?", "None", "typeset"].contains($0) }
  }
}
