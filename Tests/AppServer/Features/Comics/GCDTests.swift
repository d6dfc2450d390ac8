import API
import Foundation
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Comics

@Suite struct GCDTests {
  private static let api = "https://www.comics.org/api"
  private static let series = """
    {"api_url": "\(api)/series/7/?format=json", "name": "Tides", "language": "it", "year_began": 2026, "year_ended": null,
     "issue_descriptors": ["1", "1 [Blank Cover]", "2", "3"], "notes": "", "publisher": "\(api)/publisher/4/?format=json"}
    """

  /// As the serializers in the Grand Comics Database's source write them.
  private static func reply(to request: ServedRequest) -> ServedResponse {
    func row(_ id: Int, _ number: String, _ onSale: String, _ key: String) -> String {
      #"{"issue_id": \#(id), "number": "\#(number)", "on_sale_date": "\#(onSale)", "key_date": "\#(key)", "cover_url": ""}"#
    }
    func page(_ rows: String..., next: String = "null") -> ServedResponse {
      .json(
        #"{"count": 3, "next": \#(next), "previous": null, "results": [\#(rows.joined(separator: ","))]}"#
      )
    }
    switch (request.path, request.query["page"]) {
    case ("/api/series/name/tides/year/2026/", _): return page(#"{"name": "No address"}"#, series)
    case ("/api/series/7/", _): return .json(series)
    case ("/api/publisher/4/", _): return .json(#"{"name": "Sample Press"}"#)
    case ("/api/series/7/overview/", "1"):
      return page(
        row(71, "1", "2026-10", "2026-11-00"),
        row(72, "2", "2026-12-02", "2026-13-00"),
        next: #""\#(api)/next""#
      )
    case ("/api/series/7/overview/", "2"): return page(row(73, "3", "2027-01-06", ""))
    case ("/api/issue/72/", _):
      return .json(
        """
        {"number": "2", "title": "", "key_date": "2026-13-00", "on_sale_date": "2026-12-02", "price": "4.50 EUR; 6.00 CHF",
         "series": "\(api)/series/7/?format=json", "cover": "", "story_set": [
          {"type": "cover", "title": "", "pencils": "Cover Artist"},
          {"type": "comic story", "title": "Ebb", "synopsis": "It goes out.", "script": "Test Writer (plot; dialogue); ?",
           "pencils": "Test Writer", "inks": "None"}]}
        """
      )
    case (let path, _) where path.hasPrefix("/api/series/name/"): return page()
    default: return .json(#"{"detail": "Not found."}"#, status: 404)
    }
  }

  private func switchedOn(_ test: (TestStack, StandIn, TestUser) async throws -> Void) async throws
  {
    let gcd = try await StandIn { Self.reply(to: $0) }
    try await TestStack.runBeforeNewYear(settings: [
      "MAGPIE_GCD_URL": gcd.url + "/api", "MAGPIE_GCD_INTERVAL": "0",
    ]) {
      stack in
      let admin = try await stack.signUpAdmin()
      #expect(
        try await admin.client.call(ComicCatalogueRoutes.search, ComicSearch(q: "tides")).isDone
      )
      try await admin.client.call(ComicCatalogueRoutes.switchOn, .gcd, ComicSourceAccess())
      try await stack.settle()
      #expect(gcd.requests.isEmpty)
      try await test(stack, gcd, stack.signUp())
    }
  }

  @Test func aSeriesIsFoundFollowedAndReadWithoutAnAccount() async throws {
    try await switchedOn { stack, gcd, user in
      try await user.client.call(ComicCatalogueRoutes.search, ComicSearch(q: "Tides (2026)"))
      try await stack.settle()
      let found = try #require(await user.series("tides").first)
      #expect(
        found.source == .gcd && found.issueCount == 3
          && found.sourceUrl == "https://www.comics.org/series/7/"
      )
      try await user.client.call(ComicSeriesRoutes.follow, found.id)
      try await stack.settle()
      #expect(try await user.releases(.nextWeek, publisher: "Sample") == ["Tides 3"])
      #expect(try await user.toRead() == ["Tides 1"])
      let issues = try await user.issues(of: found.id)
      #expect(issues.map(\.coverDate?.description) == ["2026-11-01", "2026-12-01", "2027-01-01"])

      try await user.client.call(
        ComicCollectionRoutes.save,
        issues[1].id,
        SaveComicHolding(.wished)
      )
      try await stack.settle()
      let second = try await user.client.call(ComicIssueRoutes.get, issues[1].id)
      #expect(second.title == "Ebb" && second.coverPrice == Money("4.50 EUR"))
      #expect(
        second.details?.creators.map { [$0.name] + $0.roles } == [
          ["Test Writer", "Writer", "Penciller"]
        ]
      )
      #expect(gcd.requests.allSatisfy { $0.headers["authorization"] == nil })
    }
  }

  @Test func noHourHasMoreThanThirtyRequests() async throws {
    try await switchedOn { stack, gcd, user in
      for number in 1...35 {
        try await user.client.call(ComicCatalogueRoutes.search, ComicSearch(q: "title\(number)"))
      }
      try await stack.move(to: "2026-12-30T12:50:00Z")
      #expect(gcd.requests.count == 30)
      try await stack.move(to: "2026-12-30T13:55:00Z")
      #expect(gcd.requests.count == 35)
    }
  }

  @Test(arguments: [
    ("2.95 USD; 4.50 CAD", "2.95 USD"), ("[1.50 DEM]", "1.50 DEM"),
    ("3.99 USD (direct)", "3.99 USD"),
    ("0-0-6 GBP", nil),
    ("[none]", nil), ("", nil),
  ])
  func theCoverPriceIsTheFirstOne(text: String, price: String?) {
    #expect(GCDIssue.firstPrice(in: text) == price.flatMap { Money($0) })
  }
}
