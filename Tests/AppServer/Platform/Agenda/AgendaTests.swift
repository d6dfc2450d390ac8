import API
import Agenda
import Foundation
import HTTPClient
import MagpieClient
import PlatformAssembly
import Server
import TestStack
import TestSupport
import Testing

@Suite struct AgendaTests {
  /// A module with one item at each of these many days from the first that is asked for.
  private struct Module: AgendaSource {
    let kind: String
    let offsets: [Int]

    func items(for user: User, on days: ClosedRange<Day>) -> [AgendaItem] {
      offsets.map {
        AgendaItem(
          id: "\(kind)-\($0)",
          kind: kind,
          title: user.username,
          date: days.lowerBound.advanced(by: $0),
          path: "/"
        )
      }
    }
  }

  @Test func mergesTheModulesFromTheUsersToday() async throws {
    try await TestStack.run(startingAt: Date(rfc3339: "2027-06-30T20:00:00Z")) { stack in
      stack.application.platform.agenda.add(
        Module(kind: "renewal", offsets: [30, 0, 31]),
        of: .subscriptions
      )
      stack.application.platform.agenda.add(Module(kind: "match", offsets: [2, -1]), of: .football)
      let user = try await stack.signUp(timeZone: "Asia/Tokyo")
      let items = try await user.client.items(AgendaRoutes.list, AgendaQuery(), pageSize: 2).all()
      #expect(
        items.map { "\($0.date) \($0.kind)" } == [
          "2027-07-01 renewal", "2027-07-03 match", "2027-07-31 renewal",
        ]
      )
      let football = try await stack.send(
        "GET",
        "/api/v1/agenda?modules=football,comics",
        token: user.token
      ).json
      #expect(football["items"]?.elements?.map { $0["module"] } == ["football"])
      for query in ["from=2027-07-02&to=2027-07-01", "to=2037-01-01", "to=2027-02-30"] {
        #expect(
          try await stack.send("GET", "/api/v1/agenda?\(query)", token: user.token).json["field"]
            == "to"
        )
      }
    }
  }

  @Test func theFeedsAddressIsPrivateAndRevocable() async throws {
    try await TestStack.run { stack in
      stack.application.platform.agenda.add(
        Module(kind: "renewal", offsets: [70]),
        of: .subscriptions
      )
      let user = try await stack.signUp()
      func fetch(_ feed: AgendaFeed) async throws -> HTTPResponse {
        try await stack.send("GET", String(#require(feed.url).trimmingPrefix(stack.url)))
      }
      #expect(try await user.client.call(AgendaRoutes.feed).url == nil)
      let (old, new) = try await (
        user.client.call(AgendaRoutes.renewFeed), user.client.call(AgendaRoutes.renewFeed)
      )
      #expect(try await user.client.call(AgendaRoutes.feed).url == new.url)
      #expect(try await fetch(old).status == 404)

      let calendar = try await fetch(new)
      let events: [[String: String]] = try await Python.run(
        "read_calendar",
        ["calendar": calendar.text]
      )
      #expect(calendar.headers["Content-Type"] == "text/calendar; charset=utf-8")
      #expect(
        events.map { [$0["uid"], $0["summary"]] } == [
          ["renewal-70@magpie", user.session.user.username]
        ]
      )
      for (module, count) in [("subscriptions", 1), ("pantry", 0)] {
        let part = AgendaFeed(
          url: new.url?.replacing("agenda.ics", with: "selection.ics?modules=\(module)")
        )
        #expect(try await fetch(part).text.ranges(of: "BEGIN:VEVENT").count == count)
      }
      try await user.client.call(AgendaRoutes.revokeFeed)
      #expect(try await fetch(new).status == 404)
    }
  }
}
