import API
import Database
import Foundation
import MagpieClient
import Runtime
import Server
import Service
import TestStack
import TestSupport
import Testing

@Suite struct BadDayTests {
  private let limited = [
    "MAGPIE_RATE_LIMIT": "on", "MAGPIE_ADD_QUOTA": "3", "MAGPIE_CHECKS_AT_ONCE": "1",
  ]

  private func links(_ names: [String]) -> String {
    names.map { "https://shop.example/\($0)\n" }.joined()
  }

  private func lookAtClock(_ stack: TestStack) async throws {
    try await ClockWatch(context: stack.application.context, registry: stack.application.registry)
      .look()
  }

  @Test func importsTakeTurnsAndLinksBeyondTheQuotaComeLast() async throws {
    try await Market.run(settings: limited) { market in
      let (heavy, other) = try await (market.stack.signUp(), market.stack.signUp())
      let names = ["a1", "a2", "a3", "a4", "a5", "b1", "b2"]
      for name in names { market.shops.show(.price("10"), at: "https://shop.example/\(name)") }
      try await market.track("10")
      try await heavy.importing("urls", links(Array(names.prefix(5))))
      try await other.importing("urls", links(["b1", "b2"]))
      market.stack.clock.advance(hours: 6)
      let before = market.shops.requests.count
      try await market.update(all: false)
      let order = market.shops.requests.dropFirst(before).map {
        $0.url.split(separator: "/").last ?? ""
      }
      #expect(order == ["a1", "b1", "kettle", "a2", "b2", "a3", "a4", "a5"])
    }
  }

  @Test func aClockThatWasAheadStallsNothingAndLeavesNoFuturePrices() async throws {
    try await Market.run(settings: limited) { market in
      let (stack, id) = (market.stack, try await market.track("100"))
      stack.clock.advance(days: 365)
      try await lookAtClock(stack)
      try await market.play(.price("90"), hoursApart: 0)
      try await stack.settle()
      stack.clock.advance(days: -365, hours: 1)
      try await lookAtClock(stack)
      #expect(try await market.entries(id).allSatisfy { $0.lastSeenAt <= stack.clock.now })
      let latestJob: Date = try await stack.db.one(
        "SELECT max(run_at) FROM job WHERE key = 'recurring'"
      )
      #expect(latestJob < stack.clock.now + 40 * 86400)
      market.shops.show(.price("80"), at: Market.kettle)
      #expect(try await market.update(all: false).checked == 1)
      #expect(try await market.history(id) == ["80.00", "90.00", "100.00"])
    }
  }

  @Test func aClockThatIsBehindRewritesNothing() async throws {
    try await Market.run(settings: limited) { market in
      try await market.track("100")
      market.stack.clock.advance(days: -365)
      try await lookAtClock(market.stack)
      #expect(
        try await market.stack.db.one("SELECT min(last_seen) FROM price_span", as: Date.self)
          > market.stack.clock.now
          + 86400
      )
    }
  }

  @Test func theAdministratorHearsOnceOfUpdatesThatNeverFinish() async throws {
    try await Market.run(settings: limited) { market in
      let (stack, admin) = (market.stack, try await market.stack.signUpAdmin())
      try await market.track("100")
      stack.clock.advance(hours: 6)
      for _ in 1...3 {
        try await stack.db.execute(
          """
          INSERT INTO update_run (id, claimant, checks_all, started_at)
          VALUES (gen_random_uuid(), 1, false, \(stack.clock.now))
          """
        )
        stack.clock.advance(seconds: 1000)
        try await stack.settle()
      }
      #expect(try await admin.inbox().map(\.title) == ["Price updates no longer finish"])
    }
  }

  @Test func restoredCommentsAreDatedNowAndKeepToTheLimit() async throws {
    try await Market.run(settings: limited) { market in
      let comments = (1...32).map {
        #"{"url": "\#(Market.kettle)", "text": "\#($0)", "createdAt": "2020-01-01T00:00:00Z"}"#
      }
      let file = Upload(Data(account(comments: comments).utf8), options: Empty())
      let omissions = try await market.client.call(AccountRoutes.import, file).omissions
      #expect(
        omissions == [
          "Comments past the hourly limit were left out: 2. Import the file again later."
        ]
      )
      market.stack.clock.advance(hours: 2)
      #expect(try await market.client.call(AccountRoutes.import, file).omissions == [])
      #expect(
        try await market.stack.db.one(
          "SELECT count(*) FROM product_comment WHERE created_at > '2021-01-01'"
        ) == 32
      )
    }
  }

  @Test func anAccountImportSaysWhatAFailureLeftAndAsAJobGoesOn() async throws {
    try await Market.run(settings: limited) { market in
      let trackings = [Market.kettle, "no link", "https://shop.example/lamp"].map {
        Market.exported(["5"], at: $0)
      }
      let file = Upload(Data(account(trackings: trackings).utf8), options: Empty())
      let problem = try await refusal { try await market.client.call(AccountRoutes.import, file) }
      #expect(
        problem?.detail.hasSuffix("The 1 of 4 entries before it were imported, and stay.") == true
      )

      let id = try await market.client.call(AccountRoutes.startImport, file).id
      try await waitUntil("the import is done") {
        try await market.client.call(ImportRoutes.get, id).status == .done
      }
      let rows = try await market.client.items(ImportRoutes.rows, id, ImportRowQuery()).all()
      #expect(
        rows.map(\.outcome) == [.added, .failed, .added, .added, .failed]
          && rows.last?.label == "stamps"
      )
      #expect(try await market.tracked().sorted() == ["kettle", "lamp"])
    }
  }

  private func account(trackings: [String] = [], comments: [String] = []) -> String {
    """
    {"format": "magpie-account", "version": 1, "parts": {"stamps": {}, "prices": {
      "defaultRule": {"kind": "never"}, "purchases": [], "comparisons": [],
      "trackings": [\(trackings.joined(separator: ","))], "comments": [\(comments.joined(separator: ","))]}}}
    """
  }
}
