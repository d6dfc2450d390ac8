import API
import Foundation
import MagpieClient
import TestStack
import Testing

@Suite struct ReadingTests {
  @Test func theFirstUnreadIssueOnSaleIsNext() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let saga = try await user.keep(
        "Saga",
        [
          "1": "2026-09-02", "2": "2026-10-07", "3": "2026-11-04", "4": "2026-12-30",
          "5": "2026-12-31",
        ]
      )
      for index in [0, 1, 3] {
        try await user.client.call(ComicReadingRoutes.read, saga.issues[index])
      }
      #expect(try await user.toRead() == ["Saga 3"])
      #expect(
        try await user.client.call(ComicReadingRoutes.readUpTo, saga.issues[3]).issueIds == [
          saga.issues[2]
        ]
      )
      #expect(try await user.toRead().isEmpty)
      try await stack.move(to: "2026-12-31T00:30:00Z")
      #expect(try await user.toRead() == ["Saga 5"])

      try await user.client.call(ComicSeriesRoutes.unfollow, saga.id)
      #expect(try await user.toRead().isEmpty)
      #expect(try await user.client.call(ComicSeriesRoutes.follow, saga.id).readCount == 4)
      try await user.client.call(ComicReadingRoutes.unread, saga.issues[1])
      #expect(try await user.toRead() == ["Saga 2"])
    }
  }

  @Test func namesakesStayApartAndNumbersStayText() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let old = try await user.keep(
        "Daredevil",
        year: 1964,
        ["10": "", "∞": "", "": "", "½": "", "2": "", "-1": "", "1.MU": "", "479-480": "", "0": ""]
      )
      try await user.keep("Daredevil", year: 2019, ["2": ""])
      #expect(
        try await user.issues(of: old.id).map(\.number) == [
          "-1", "0", "½", "1.MU", "2", "10", "479-480", "∞", nil,
        ]
      )
      #expect(try await user.toRead() == ["Daredevil -1", "Daredevil 2"])
      #expect(try await user.series("daredevl").map(\.year) == [2019, 1964])
      for (q, years) in [
        ("daredevil #2", [2019, 1964]), ("daredevil 1964 2", [1964]), ("daredevil #1/2", [1964]),
        ("#", []),
      ] {
        #expect(
          try await user.client.call(ComicIssueRoutes.search, ComicSearch(q: q)).items.map(
            \.seriesYear
          ) == years,
          "\(q)"
        )
      }
      #expect(try await stack.signUp().series("daredevil").isEmpty)
    }
  }

  @Test func sectionsHoldTenAndStatisticsCount() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let long = try await user.keep("Long", ["1": ""])
      try await user.client.call(
        ComicSeriesRoutes.addIssues,
        long.id,
        NewComicIssues(issues: (1...21).map { NewComicIssue(number: "\($0)") })
      )
      let second = try await user.client.call(
        ComicSeriesRoutes.issues,
        long.id,
        ComicSectionQuery(section: 1)
      ).items
      try await user.client.call(ComicReadingRoutes.readUpTo, second[1].id)
      let sections = try await user.client.call(ComicSeriesRoutes.sections, long.id).items
      #expect(
        sections.map { "\($0.firstNumber ?? "")-\($0.lastNumber ?? "") \($0.readCount)" } == [
          "1-10 10", "11-20 2", "21-21 0",
        ]
      )

      try await stack.move(to: "2027-01-02T12:00:00Z")
      let short = try await user.keep("Short", ["1": ""])
      #expect(
        try await refusal {
          try await user.client.call(
            ComicReadingRoutes.rate,
            short.issues[0],
            ComicRating(rating: 4.2)
          )
        }?.field == "rating"
      )
      try await user.client.call(ComicReadingRoutes.rate, short.issues[0], ComicRating(rating: 4.5))
      #expect(try await user.client.call(ComicReadingRoutes.read, short.issues[0]).rating == 4.5)
      let figures = try await user.client.call(ComicReadingRoutes.statistics)
      #expect(
        figures.seriesFollowed == 2 && figures.seriesFinished == 1 && figures.issuesRead == 13
      )
      #expect(figures.months.map(\.issuesRead) == [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 1])
    }
  }

  @Test func releasesGoByTheUsersOwnDay() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp(language: .it, timeZone: "America/New_York")
      try await user.keep(
        "Alpha",
        publisher: "Marvel Comics",
        ["1": "2027-01-03", "2": "2027-01-06", "3": "2027-01-11"]
      )
      try await user.keep("Beta", publisher: "Image", ["1": "2026-12-01", "2": "2027-01-06"])
      #expect(try await user.releases(.thisWeek) == ["Alpha 1"])
      #expect(try await user.releases(.nextWeek) == ["Alpha 2", "Beta 2"])
      #expect(try await user.releases(.nextWeek, publisher: "marvel") == ["Alpha 2"])
      #expect(try await user.releases(.thisMonth) == ["Beta 1"])
      try await stack.move(to: "2027-01-06T13:00:00Z")
      #expect(try await user.inbox().isEmpty)
      for instant in ["2027-01-06T15:00:00Z", "2027-01-07T01:00:00Z"] {
        try await stack.move(to: instant)
      }
      #expect(
        try await user.inbox().map { "\($0.title): \($0.body)" } == [
          "Oggi escono 2 dei tuoi fumetti: Alpha #2, Beta #2"
        ]
      )
    }
  }

  @Test func aListKeepsItsOrderAndMovesWithTheAccount() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      let (one, two) = try await (
        user.keep("One", ["1": "", "2": ""]).issues, user.keep("Two", ["": "", "": ""]).issues
      )
      let list = try await user.client.call(ComicListRoutes.create, ComicListName(name: "Event")).id
      try await user.client.call(
        ComicListRoutes.add,
        list,
        ComicIssueIds(issueIds: [one[1], two[0], one[0], one[1]])
      )
      try await user.client.call(
        ComicListRoutes.move,
        user.entries(of: list)[2].id,
        ComicListPosition(position: 1)
      )
      try await user.client.call(ComicReadingRoutes.read, one[0])
      #expect(try await user.client.call(ComicListRoutes.get, list).nextIssueId == one[1])

      let foreign = try await other.client.call(
        ComicListRoutes.create,
        ComicListName(name: "Event")
      ).id
      #expect(
        try await refusal {
          try await other.client.call(ComicListRoutes.add, foreign, ComicIssueIds(issueIds: one))
        }?
        .status == 422
      )
      let file = try await user.client.call(AccountRoutes.export).data
      for _ in 1...2 {
        try await other.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      }
      #expect(
        try await other.entries(of: foreign).map { "\($0.position) \($0.issue.name)" } == [
          "1 One 1", "2 One 2", "3 Two -",
        ]
      )
      #expect(
        try await other.series(nil, .followed).map { "\($0.readCount)/\($0.issueCount)" } == [
          "1/2", "0/2",
        ]
      )
    }
  }
}
