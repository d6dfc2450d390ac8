import API
import Database
import Foundation
import HTTPClient
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Comics

@Suite struct SyncTests {
  private func synced(
    _ test: (TestStack, MetronStandIn, TestUser) async throws -> Void
  ) async throws {
    let metron = try await MetronStandIn()
    try await TestStack.runBeforeNewYear(settings: metron.settings) { stack in
      let user = try await stack.signUp()
      try await waitUntil("the coming weeks are asked for") { !metron.releasePages.isEmpty }
      try await stack.settle()
      try await test(stack, metron, user)
    }
  }

  @Test func theComingWeeksComeFirstAndTheRestWhenWanted() async throws {
    try await synced { stack, metron, user in
      #expect(try await user.releases(.nextWeek, publisher: "Image") == ["Saga 5", "Saga TPB 1"])
      #expect(try await user.series().map(\.year) == [2012, 2012])
      let saga = try await user.series()[0].id
      try await user.client.call(ComicSeriesRoutes.follow, saga)
      try await user.client.call(ComicCatalogueRoutes.search, ComicSearch(q: "Saga 1990"))
      try await stack.settle()
      let first = try await user.issues(of: saga)[0].id
      try await user.client.call(ComicIssueRoutes.get, first)
      try await stack.settle()

      await metron.server.stop()
      #expect(
        try await user.client.call(ComicCatalogueRoutes.search, ComicSearch(q: "saga")).isDone
      )
      #expect(try await user.series("saga 1990").map(\.issueCount) == [5])
      #expect(try await user.toRead() == ["Saga 1"])
      #expect(try await user.releases(.nextWeek, followed: true) == ["Saga 5"])
      let issue = try await user.client.call(ComicIssueRoutes.get, first)
      #expect(
        issue.title == "Chapter 1" && issue.details?.creators.first?.roles == ["Writer"]
          && !issue.isFetching
      )
      #expect(
        try await stack.send("GET", #require(issue.coverUrl)).headers["Content-Type"]
          == "image/webp"
      )
      #expect(
        metron.server.requests.allSatisfy {
          $0.path.hasPrefix("/api") == ($0.headers["authorization"] != nil)
        }
      )
      #expect(
        try await refusal { try await user.client.call(ComicSeriesRoutes.delete, saga) }?.status
          == 403
      )
    }
  }

  @Test func aPulledSeriesGetsItsCoverPrices() async throws {
    try await synced { stack, _, user in
      try await user.client.call(ComicCollectionRoutes.pull, user.series()[0].id)
      try await stack.settle()
      #expect(try await user.collection(.pulled) == ["Saga 4", "Saga 5"])
      #expect(try await user.total(.pulled).totals.map(\.description) == ["7.98 USD"])
    }
  }

  @Test func theAdministratorEntersATokenInTheApp() async throws {
    let metron = try await MetronStandIn()
    try await TestStack.runBeforeNewYear(
      settings: metron.settings.filter { $0.key != "MAGPIE_METRON_TOKEN" }
    ) {
      stack in
      let (admin, user) = try await (stack.signUpAdmin(), stack.signUp())
      let before = try await user.client.call(ComicCatalogueRoutes.get)
      #expect(before.state == .off && before.administrators == [admin.session.user.username])
      #expect(
        before.sources.map(\.isSwitchable) == [true, false] && metron.server.requests.isEmpty
      )
      func switchOn(_ source: ComicSource, _ token: String?) async throws {
        try await admin.client.call(
          ComicCatalogueRoutes.switchOn,
          source,
          ComicSourceAccess(token: token)
        )
      }
      for token in [nil, "wrong", "two\nlines"] {
        #expect(try await refusal { try await switchOn(.metron, token) }?.field == "token")
      }
      #expect(try await refusal { try await switchOn(.gcd, nil) }?.code == "sources-off")
      try await switchOn(.metron, "secret")
      try await stack.settle()
      #expect(try await user.releases(.thisWeek) == ["Saga 4"])
      #expect(
        try await stack.db.one(
          "SELECT count(*) = 1 FROM catalogue_state WHERE position('secret' IN sealed_token) = 0"
        )
      )

      try await admin.client.call(ComicCatalogueRoutes.switchOff, .metron)
      try await stack.settle()
      let asked = metron.server.requests.count
      try await stack.move(to: "2026-12-31T12:00:00Z")
      #expect(
        try await user.releases(.thisWeek) == ["Saga 4"] && metron.server.requests.count == asked
      )
    }
  }

  @Test func aDelayedIssueMovesAndAWithdrawnOneGoes() async throws {
    try await synced { stack, metron, user in
      for series in try await user.series() {
        try await user.client.call(ComicSeriesRoutes.follow, series.id)
      }
      try await stack.settle()
      func agenda() async throws -> [AgendaItem] {
        try await user.client.call(
          AgendaRoutes.list,
          AgendaQuery(from: Day("2027-01-01"), to: Day("2027-12-31"))
        ).items
      }
      let before = try #require(await agenda().first { $0.title == "Saga #5 comes out" })
      metron.issues.withLock { issues in
        issues[4].date = "2027-06-02"
        issues.removeAll { $0.id == 22 }
      }
      try await stack.move(to: "2026-12-30T19:00:00Z")
      let after = try await agenda()
      #expect(
        after.map { "\($0.date) \($0.title)" } == [
          "2027-01-06 Saga TPB #1 comes out", "2027-06-02 Saga #5 comes out",
        ]
      )
      #expect(after.last?.id == before.id)
    }
  }

  @Test func matchingKeepsWhatWasRead() async throws {
    try await synced { stack, _, user in
      let saga = try await user.series()[0].id
      let own = try await user.keep("My Saga", ["01": "", "2": "", "Special": ""])
      try await user.client.call(ComicReadingRoutes.read, own.issues[0])
      try await user.client.call(ComicReadingRoutes.rate, own.issues[0], ComicRating(rating: 5))
      let paid = SaveComicHolding(.owned, paid: Money("2 EUR").map(Nullable.value))
      try await user.client.call(ComicCollectionRoutes.save, own.issues[0], paid)
      let list = try await user.client.call(ComicListRoutes.create, ComicListName(name: "Best")).id
      try await user.client.call(
        ComicListRoutes.add,
        list,
        ComicIssueIds(issueIds: own.issues.reversed())
      )
      func match() async throws -> ComicMatch {
        try await user.client.call(
          ComicSeriesRoutes.match,
          own.id,
          ComicMatchRequest(seriesId: saga)
        )
      }
      #expect(try await refusal(of: match)?.code == "still-fetching")
      try await stack.settle()
      #expect(try await match().remainingCount == 1)
      let entries = try await user.entries(of: list).map(\.issue)
      #expect(
        entries.map(\.name) == ["My Saga Special", "Saga 2", "Saga 1"] && entries[2].rating == 5
      )
      #expect(entries[2].holding == .owned && entries[2].paid == Money("2 EUR"))
      #expect(try await user.toRead() == ["My Saga Special", "Saga 2"])
      #expect(try await stack.signUp().series().allSatisfy { $0.readCount == 0 && !$0.isFollowed })
      #expect(
        try await stack.signUp().issues(of: saga).allSatisfy { $0.holding == nil && $0.paid == nil }
      )

      let books =
        #"<Book Series="Renamed" Number="9"><Database Name="metron" Issue="13"/></Book><Book Series="The Saga" Number="4" Volume="2012"/>"#
      let rows = try await user.importing(
        "comicrack",
        "<ReadingList><Books>\(books)</Books></ReadingList>"
      ).rows
      #expect(rows.map { $0.message?.hasSuffix("in the catalogue") } == [true, true])
    }
  }

  @Test func aSyncSurvivesA429AndARestartWhilePaging() async throws {
    let metron = try await MetronStandIn()
    metron.issues.withLock { issues in
      for index in issues.indices {
        issues[index].date = Day(Date(), in: .gmt).advanced(by: 10).description
      }
    }
    metron.answer { [unowned metron] _ in
      switch metron.releasePages {
      case ["1", "2"]:
        return .json(
          #"{"detail": "Request was throttled."}"#,
          status: 429,
          headers: ["Retry-After": "1"]
        )
      case ["1", "2", "2", "3"]:
        try await waitUntil("the page is asked for again") { metron.releasePages.count > 4 }
        return .text("", status: 500)
      default: return nil
      }
    }
    try await Deployment.run(settings: metron.settings) { deployment in
      try await waitUntil("the third page is under way") { metron.releasePages.last == "3" }
      await deployment.killServer()
      try await deployment.startServer()
      try await waitUntil("every issue is there") {
        try await deployment.db.one("SELECT count(*) = 8 FROM comic_issue")
      }
      #expect(metron.releasePages == ["1", "2", "2", "3", "3", "4"])
    }
  }

  @Test(arguments: [
    (401, "{}", ComicCatalogue.State.refused), (503, "", .unreachable),
    (200, "<html>", .unreachable),
  ])
  func troubleIsShownAndWaitedOut(
    status: Int,
    body: String,
    state: ComicCatalogue.State
  ) async throws {
    let metron = try await MetronStandIn()
    metron.answer { _ in .json(body, status: status) }
    try await TestStack.runBeforeNewYear(settings: metron.settings) { stack in
      let user = try await stack.signUp()
      try await waitUntil("the trouble shows") {
        try await user.client.call(ComicCatalogueRoutes.get).state == state
      }
      metron.answer { _ in nil }
      try await stack.settle()
      try await stack.move(to: "2026-12-30T12:30:00Z")
      #expect(try await user.releases(.thisWeek) == ["Saga 4"])
      #expect(try await user.client.call(ComicCatalogueRoutes.get).state == .working)
    }
  }

  @Test func requestsKeepTheirDistance() async throws {
    let metron = try await MetronStandIn()
    try await TestStack.runBeforeNewYear(
      settings: metron.settings.merging(["MAGPIE_METRON_INTERVAL": "600"]) { $1 }
    ) {
      stack in
      try await waitUntil("the first page is asked for") { !metron.releasePages.isEmpty }
      try await stack.signUp().client.call(ComicCatalogueRoutes.search, ComicSearch(q: "saga"))
      try await stack.settle()
      #expect(metron.server.requests.count == 1)
      try await stack.move(to: "2026-12-30T12:15:00Z")
      #expect(metron.releasePages == ["1", "2"] && metron.server.requests.count == 2)
    }
  }

  @Test(arguments: [
    (429, ["Retry-After": "42"], 42.0), (429, [:], 60),
    (200, ["X-RateLimit-Burst-Remaining": "3", "X-RateLimit-Burst-Reset": "1050"], 0),
    (200, ["X-RateLimit-Sustained-Remaining": "0", "X-RateLimit-Sustained-Reset": "5000"], 4000),
  ])
  func metronsOwnLimitsAreKept(status: Int, headers: [String: String], pause: Double) {
    #expect(
      CatalogueClient.pause(
        after: HTTPResponse(status: status, headers: HTTPHeaders(headers)),
        now: Date(timeIntervalSince1970: 1000)
      )
        == pause
    )
  }
}
