import API
import Database
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct KomgaTests {
  private static func book(
    _ series: String,
    _ number: String,
    out: String? = nil,
    read: String
  ) -> String {
    let time = "\(read)T10:00:00Z"
    return """
      {"id": "B\(number)", "seriesId": "S\(series.count)", "seriesTitle": "\(series)",
       "metadata": {"title": "A book", "number": "\(number)", "releaseDate": \(out.map { "\"\($0)\"" } ?? "null")},
       "readProgress": {"page": 20, "completed": true, "readDate": "\(time)", "lastModified": "\(time)"}}
      """
  }

  /// Answers as Komga's API does, with two books to a page.
  private static func komga(with books: [String]) -> StandIn.Handler {
    { request in
      guard request.headers["x-api-key"] == "hidden" else { return .json("{}", status: 401) }
      guard request.method == "POST", request.path == "/komga/api/v1/books/list",
        request.text.contains(#""readStatus": {"operator": "is", "value": "READ"}"#)
      else { return .html("<h1>Komga</h1>") }
      let rest = books.dropFirst(2 * (Int(request.query["page"] ?? "") ?? 0))
      return .json(
        #"{"content": [\#(rest.prefix(2).joined(separator: ","))], "last": \#(rest.count <= 2)}"#
      )
    }
  }

  private func connect(
    _ user: TestUser,
    to komga: StandIn,
    path: String = "/komga/",
    key: String = "hidden"
  ) async throws {
    try await user.client.call(
      KomgaRoutes.connect,
      ConnectKomga(url: komga.url + path, apiKey: key)
    )
  }

  private func readIssues(of user: TestUser) async throws -> [String] {
    var read: [String] = []
    for series in try await user.series() {
      read += try await user.issues(of: series.id).filter(\.isRead).map {
        "\($0.name) of \(series.year ?? 0)"
      }
    }
    return read
  }

  @Test func finishedBooksAreMarkedInTheRightSeriesOnce() async throws {
    let books = [
      Self.book("Tides", "002", out: "2026-12-01", read: "2026-12-20"), #"{"id": "broken"}"#,
      Self.book("Tides (1990)", "1", read: "2026-12-10"),
      Self.book("Unknown", String(repeating: "9", count: 40), read: "2026-12-05"),
      Self.book("Unknown", "7", read: "2026-12-01"),
    ]
    let komga = try await StandIn(Self.komga(with: books))
    try await TestStack.runBeforeNewYear { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      try await user.keep("Tides", year: 1990, ["1": "1990-01-03", "2": "1990-02-07"])
      let new = try await user.keep("Tides", ["1": "2026-09-02", "2": "2026-10-07"])
      try await other.keep("Unknown", ["7": ""])
      try await connect(user, to: komga)
      try await stack.settle()
      #expect(
        try await readIssues(of: user) == ["Tides 1 of 1990", "Tides 2 of 2026", "Unknown 7 of 0"]
      )
      #expect(try await user.issues(of: new.id)[1].readOn == Day("2026-12-20"))
      #expect(try await readIssues(of: other) == [])
      let connection = try #require(await user.client.call(KomgaRoutes.get).connection)
      #expect(connection.markedCount == 3 && connection.skippedCount == 2 && !connection.isSyncing)

      try await user.client.call(ComicReadingRoutes.unread, new.issues[1])
      komga.answer(
        with: Self.komga(
          with: [Self.book("Tides", "1", out: "2026-11-01", read: "2026-12-30")] + books
        )
      )
      try await stack.move(to: "2026-12-30T13:30:00Z")
      #expect(try await user.issues(of: new.id).map(\.isRead) == [true, false])
    }
  }

  @Test func oneUsersFailingServerIsShownAndHoldsUpNobody() async throws {
    let (failing, working) = try await (
      StandIn(Self.komga(with: [])), StandIn(Self.komga(with: []))
    )
    try await TestStack.runBeforeNewYear { stack in
      let (unlucky, user) = try await (stack.signUp(), stack.signUp())
      try await connect(unlucky, to: failing)
      try await connect(user, to: working)
      try await stack.settle()
      failing.answer { _ in .text("", status: 502) }
      working.answer(with: Self.komga(with: [Self.book("Tides", "1", read: "2026-12-30")]))
      try await stack.move(to: "2026-12-30T13:30:00Z")
      #expect(
        try await unlucky.client.call(KomgaRoutes.get).connection?.failure?.contains("502") == true
      )
      #expect(try await readIssues(of: user) == ["Tides 1 of 0"])
      #expect(
        try await !stack.send("GET", "/api/v1/me/export", token: user.token).text.contains("hidden")
      )
      #expect(
        try await stack.db.one(
          "SELECT bool_and(position('hidden' IN sealed_key) = 0) FROM komga_connection"
        )
      )
    }
  }

  @Test func aWrongKeyOrAddressIsRefused() async throws {
    let komga = try await StandIn(Self.komga(with: []))
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      #expect(
        try await refusal { try await connect(user, to: komga, key: "wrong") }?.field == "apiKey"
      )
      for path in ["/elsewhere", "/komga?x=1"] {
        #expect(
          try await refusal { try await connect(user, to: komga, path: path) }?.field == "url"
        )
      }
      #expect(try await user.client.call(KomgaRoutes.get).connection == nil)
    }
  }

  @Test func theAddressPassesTheGuard() async throws {
    let komga = try await StandIn(Self.komga(with: []))
    try await TestStack.run(settings: ["MAGPIE_ALLOW_NETWORKS": ""]) { stack in
      let user = try await stack.signUp()
      let problem = try await refusal { try await connect(user, to: komga) }
      #expect(problem?.detail.contains("MAGPIE_ALLOW_NETWORKS") == true && komga.requests.isEmpty)
    }
  }
}
