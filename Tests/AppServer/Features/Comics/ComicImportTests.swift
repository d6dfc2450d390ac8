import API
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
        ])
      #expect(try await user.importing("comicrack", file).rows.count { $0.outcome == .unchanged } == 6)
      let list = try #require(await user.client.call(ComicListRoutes.list).items.first)
      #expect(
        try await user.entries(of: list.id).map { "\($0.issue.name) \($0.issue.seriesYear ?? 0)" } == [
          "Cloak & Dagger 2 1983", "Cloak & Dagger ½ 1983", "Cloak & Dagger 2 2010", "Nova 1 0", "Hulk 1 2008",
          "Hulk 1 2021",
        ])
      #expect(
        try await refusal { try await user.importing("comicrack", "<rss/>") }?.detail.contains("ReadingList") == true)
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
      #expect(rows[1].message == "Batman (2011) #1; on sale 2011-09-21; read; rated 4.5; your own entry")
      #expect(
        try await user.series(nil, .followed).map { "\($0.title) \($0.year ?? 0) \($0.readCount)/\($0.issueCount)" }
          == [
            "Batman 2011 3/3", "Batman 2016 0/1", "Batman Annual 2012 0/1", "Saga 2012 0/1",
          ])
      #expect(try await user.importing("comic-geeks", file).rows.allSatisfy { $0.outcome != .added })
      let figures = try await user.client.call(ComicReadingRoutes.statistics)
      #expect(figures.issuesRead == 3 && figures.months.allSatisfy { $0.issuesRead == 0 })
    }
  }
}
