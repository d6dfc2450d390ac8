import API
import Foundation
import MagpieClient
import TestStack

extension TestStack {
  /// On Wednesday 30 December 2026, at noon.
  static func runBeforeNewYear(
    settings: [String: String] = [:],
    _ test: (TestStack) async throws -> Void
  ) async throws {
    try await run(settings: settings, startingAt: Date(rfc3339: "2026-12-30T12:00:00Z"), test)
  }

  func move(to instant: String) async throws {
    clock.set(to: try required(Date(rfc3339: instant)))
    try await settle()
  }
}

extension TestUser {
  /// Adds and follows a series. Each issue is a number and a date.
  @discardableResult
  func keep(
    _ title: String,
    year: Int = 2026,
    publisher: String? = nil,
    _ issues: KeyValuePairs<String, String>
  ) async throws -> (id: ComicSeries.ID, issues: [ComicIssue.ID]) {
    let new = NewComicSeries(
      title: title,
      year: year,
      issues: issues.map { NewComicIssue(number: $0.key, onSaleDate: Day($0.value)) },
      publisher: publisher
    )
    let id = try await client.call(ComicSeriesRoutes.create, new).id
    try await client.call(ComicSeriesRoutes.follow, id)
    return (id, try await self.issues(of: id).map(\.id))
  }

  func series(
    _ q: String? = nil,
    _ scope: ComicSeriesQuery.Scope? = nil
  ) async throws -> [ComicSeries] {
    try await client.items(
      ComicSeriesRoutes.list,
      ComicSeriesQuery(q: q, scope: scope),
      pageSize: 2
    ).all()
  }

  func issues(of series: ComicSeries.ID) async throws -> [ComicIssue] {
    try await client.items(ComicSeriesRoutes.issues, series, ComicSectionQuery()).all()
  }

  func toRead() async throws -> [String] {
    try await client.items(ComicReadingRoutes.toRead, pageSize: 1).all().map(\.issue.name)
  }

  func releases(
    _ period: ComicReleaseQuery.Period,
    publisher: String? = nil,
    followed: Bool? = nil
  ) async throws -> [String] {
    try await client.call(
      ComicIssueRoutes.releases,
      ComicReleaseQuery(period: period, publisher: publisher, followed: followed)
    ).items.map(\.name)
  }

  func collection(_ holding: ComicHolding) async throws -> [String] {
    try await client.items(
      ComicCollectionRoutes.list,
      ComicCollectionQuery(holding: holding),
      pageSize: 2
    ).all().map(
      \.name
    )
  }

  func total(_ holding: ComicHolding) async throws -> ComicCollectionTotal {
    try await client.call(ComicCollectionRoutes.total, ComicCollectionQuery(holding: holding))
  }

  func entries(of list: ComicList.ID) async throws -> [ComicListEntry] {
    try await client.items(ComicListRoutes.entries, list, pageSize: 2).all()
  }
}

extension ComicIssue {
  var name: String { "\(seriesTitle) \(number ?? "-")" }
}
