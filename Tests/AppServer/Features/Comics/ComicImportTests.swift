import API
import Database
import Foundation
import MagpieClient
import TestStack
import Testing

@Suite struct ComicImportTests {
  @Test func aReadingListKeepsItsOrderAndEveryBook() async throws {
    let file = """
      <?xml version="1.0"?><ReadingList><Name>Event</Name><Books>
        <Book Series="Cloak &amp; Dagger" Number="2" Volume="1983" Year="1984"/><Book Series="Cloak and Dagger" Number="½" Volume="1983"/>
        <Book Series="Cloak &amp; Dagger" Number="2" Volume="2010"/><Book Series="Nova" Number="1" Volume="2"/>
        <Book Series="Hulk" Number="1" Volume="-1" Year="2008"/><Book Series="Hulk" Number="1" Year="2021"/><Book Number="1"/>
      </Books></ReadingList>
      """
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      #expect(
        try await user.importing("comicrack", file).rows.map(\.outcome) == [
          .added, .added, .added, .added, .added, .added, .failed,
        ]
      )
      #expect(
        try await user.importing("comicrack", file).rows.count { $0.outcome == .unchanged } == 6
      )
      let list = try #require(await user.client.call(ComicListRoutes.list).items.first)
      #expect(
        try await user.entries(of: list.id).map { "\($0.issue.name) \($0.issue.seriesYear ?? 0)" }
          == [
            "Cloak & Dagger 2 1983", "Cloak & Dagger ½ 1983", "Cloak & Dagger 2 2010", "Nova 1 0",
            "Hulk 1 2008",
            "Hulk 1 2021",
          ]
      )
      #expect(
        try await refusal { try await user.importing("comicrack", "<rss/>") }?.detail.contains(
          "ReadingList"
        ) == true
      )
    }
  }

  private func list(_ books: String...) -> String {
    "<ReadingList><Name>Saga</Name><Books>\(books.joined())</Books></ReadingList>"
  }

  private func book(
    _ number: Int,
    volume: String = "2015",
    year: Int = 2015,
    id: Int? = nil
  ) -> String {
    let database =
      id.map { #"<Database Name="cv" Series="\#($0)" Issue="\#($0)\#(number)"/>"# } ?? ""
    return
      #"<Book Series="Owl" Number="\#(number)" Volume="\#(volume)" Year="\#(year)">\#(database)</Book>"#
  }

  private func numbers(of user: TestUser) async throws -> [String?] {
    let list = try #require(await user.client.call(ComicListRoutes.list).items.first)
    return try await user.entries(of: list.id).map(\.issue.number)
  }

  @Test func runsOfOneTitleAndVolumeStayApart() async throws {
    let files = [
      list(book(1, id: 100), book(2, id: 100), book(1, id: 200), book(2, id: 200)),
      list(book(1), book(2), book(1, year: 2016), book(2, year: 2016)),
      list(
        book(1, volume: "1"),
        book(2, volume: "1"),
        book(1, volume: "1", year: 2019),
        book(2, volume: "1", year: 2019)
      ),
      list(
        book(1, volume: "None"),
        book(2, volume: "None"),
        book(1, volume: "None", year: 2019),
        book(2, volume: "", year: 2019)
      ),
    ]
    try await TestStack.runBeforeNewYear { stack in
      for file in files {
        let (user, other) = try await (stack.signUp(), stack.signUp())
        #expect(
          try await user.importing("comicrack", file).rows.allSatisfy { $0.outcome == .added }
        )
        #expect(
          try await user.importing("comicrack", file).rows.allSatisfy { $0.outcome == .unchanged }
        )
        #expect(try await numbers(of: user) == ["1", "2", "1", "2"])
        let export = try await user.client.call(AccountRoutes.export).data
        try await other.client.call(AccountRoutes.import, Upload(export, options: Empty()))
        #expect(try await other.series(nil, .own).map(\.issueCount) == [2, 2])
      }
    }
  }

  @Test func anUpdatedListTakesTheFilesOrder() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      try await user.importing("comicrack", list(book(2), book(5), book(4)))
      let rows = try await user.importing(
        "comicrack",
        list(book(1), book(2), book(3), book(4), book(5), book(2))
      ).rows
      #expect(
        rows.map(\.outcome) == [.added, .unchanged, .added, .unchanged, .changed, .unchanged]
      )
      #expect(try await numbers(of: user) == ["1", "2", "3", "4", "5"])
    }
  }

  @Test func aSeriesIsNotSplitByReprintsMissingYearsOrALaterFile() async throws {
    let header = "Series Name,Full Title,Release Date,Notes\n"
    let file = """
      Batman,Batman #50,2018-07-04,
      Batman,Batman #1 Batman Day Special Edition,2018-09-15,
      Batman (2016),Batman #2,2016-07-06,
      Batman,Batman #1,2016-06-15,signed
      Batman,Batman #51,2018-10-18,
      """
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let upload = Upload(Data((header + file).utf8), options: ImportOptions())
      let preview = try await user.client.call(ImportRoutes.preview, "comic-geeks", upload).table
      #expect(preview?.columns.filter { $0.role == nil }.map(\.heading) == ["Notes"])
      try await user.importing("comic-geeks", header + file)
      try await user.importing("comic-geeks", header + "Batman,Batman #100,2020-10-06,")
      let series = try await user.series(nil, .followed)
      try #require(series.map { "\($0.year ?? 0) \($0.issueCount)" } == ["2016 5"])
      let order: [String] = try await stack.db.rows(
        "SELECT number FROM comic_issue ORDER BY position"
      )
      #expect(order == ["1", "2", "50", "51", "100"])
    }
  }

  @Test func aCollectionIsSortedIntoItsRuns() async throws {
    let file = """
      Publisher Name,Series Name,Full Title,Release Date,Marked Read,My Rating
      DC Comics,Batman,Batman #1,2016-06-15,0,
      DC Comics,Batman,Batman #1,2011-09-21,1,4.5
      DC Comics,Batman,Batman #2,2011-10-19,0,0
      DC Comics,Batman,Batman #2 2nd Printing,2011-11-30,1,
      DC Comics,Batman,Batman Annual #1,2012-05-30,0,
      DC Comics,Batman,Batman Vol. 1: The Court of Owls TP,2013-03-20,1,
      Image,Saga (Vol. 1) (2012 - Present),Saga #55,2022-01-26,0,
      Image,Saga,Saga #56,soon,0,
      Image,Saga,Saga #57,2022-03-23,0,11
      """
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let rows = try await user.importing("comic-geeks", file).rows
      #expect(rows.filter { $0.outcome == .failed }.map(\.place) == ["line 9", "line 10"])
      #expect(
        rows[1].message == "Batman (2011) #1; on sale 2011-09-21; read; rated 4.5; your own entry"
      )
      #expect(
        try await user.series(nil, .followed).map {
          "\($0.title) \($0.year ?? 0) \($0.readCount)/\($0.issueCount)"
        }
          == [
            "Batman 2011 3/3", "Batman 2016 0/1", "Batman Annual 2012 0/1", "Saga 2012 0/1",
          ]
      )
      #expect(
        try await user.importing("comic-geeks", file).rows.allSatisfy { $0.outcome != .added }
      )
      let figures = try await user.client.call(ComicReadingRoutes.statistics)
      #expect(figures.issuesRead == 3 && figures.months.allSatisfy { $0.issuesRead == 0 })
    }
  }
}
