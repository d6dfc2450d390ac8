import API
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

@Suite struct CollectionTests {
  private static let export = """
    Publisher Name,Series Name,Full Title,Release Date,In Collection,In Wish List,Marked Read,Price Paid,Date Purchased,Cover Price
    Sample Press,Tides (2026),Tides #1,2026-10-07,1,1,1,2.50,2026-10-10,3.99
    Sample Press,Tides (2026),Tides #2,2026-11-04,1,0,0,0.00,0000-00-00,3.99
    Sample Press,Tides (2026),Tides #3,2026-12-02,0,1,0,,,US$4.99
    Sample Press,Tides (2026),Tides #4,2026-12-30,0,0,0,,,
    Sample Press,Tides (2026),Tides #5,2027-01-27,1,0,0,-1,,
    """

  @Test func aPulledSeriesFillsThePullListUntilEachIssueIsBoughtOrSkipped() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let tides = try await user.keep(
        "Tides",
        ["1": "2026-12-27", "2": "2026-12-28", "3": "2027-01-06", "4": "2027-02-03"]
      )
      #expect(try await user.client.call(ComicCollectionRoutes.pull, tides.id).isPulled)
      #expect(try await user.collection(.pulled) == ["Tides 2", "Tides 3", "Tides 4"])
      let bought = try await user.client.call(
        ComicCollectionRoutes.save,
        tides.issues[1],
        SaveComicHolding(.owned)
      )
      #expect(bought.acquiredOn == Day("2026-12-30"))
      try await user.client.call(ComicCollectionRoutes.remove, tides.issues[2])
      #expect(try await user.collection(.pulled) == ["Tides 4"])
      #expect(try await user.collection(.owned) == ["Tides 2"])
      #expect(try await stack.signUp().collection(.pulled) == [])
      try await user.client.call(ComicCollectionRoutes.stopPulling, tides.id)
      #expect(try await user.total(.pulled).count == 0)
    }
  }

  @Test func ownedIssuesAreSpendingOnTheDayTheyWereAcquired() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      try await user.importing("comic-geeks", Self.export, ImportOptions(currency: .euro))
      let issues = try await user.issues(of: user.series()[0].id).map(\.id)
      func spent(in month: String, by who: TestUser) async throws -> [String] {
        try await who.client.call(SpendingRoutes.get, SpendingQuery(month: Day(month))).lines.map {
          "\($0.title) \($0.amount)"
        }
      }
      try await user.client.call(ComicCollectionRoutes.save, issues[2], SaveComicHolding(.owned))
      #expect(try await spent(in: "2026-10-01", by: user) == ["Tides #1 2.50 EUR"])
      #expect(try await spent(in: "2026-12-01", by: user) == ["Tides #3 4.99 USD"])
      #expect(try await spent(in: "2026-12-01", by: stack.signUp()) == [])
      let gift = SaveComicHolding(.owned, paid: .value(Money(.zero, .euro)))
      try await user.client.call(ComicCollectionRoutes.save, issues[2], gift)
      #expect(try await spent(in: "2026-12-01", by: user) == [])
    }
  }

  @Test func badHoldingsNameTheirField() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let user = try await stack.signUp()
      let issue = try await user.keep("Tides", ["1": ""]).issues[0]
      let cases = [
        (SaveComicHolding(.owned, paid: Money("-1 EUR").map(Nullable.value)), "paid.amount"),
        (SaveComicHolding(.owned, acquiredOn: Day("2026-12-31").map(Nullable.value)), "acquiredOn"),
        (SaveComicHolding(.wished, paid: Money("1 EUR").map(Nullable.value)), "holding"),
      ]
      for (change, field) in cases {
        #expect(
          try await refusal {
            try await user.client.call(ComicCollectionRoutes.save, issue, change)
          }?.field == field
        )
      }
    }
  }

  @Test func theImportAndTheAccountsExportKeepTheLists() async throws {
    try await TestStack.runBeforeNewYear { stack in
      let (user, heir) = try await (stack.signUp(), stack.signUp())
      let options = ImportOptions(currency: .euro)
      let rows = try await user.importing("comic-geeks", Self.export, options).rows
      #expect(rows.map(\.outcome) == [.added, .added, .added, .added, .failed])
      #expect(
        try await user.importing("comic-geeks", Self.export, options).rows.allSatisfy {
          $0.outcome != .added
        }
      )
      try await user.client.call(ComicCollectionRoutes.pull, user.series()[0].id)
      let file = try await user.client.call(AccountRoutes.export).data
      try await heir.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      for who in [user, heir] {
        let issues = try await who.issues(of: who.series()[0].id)
        #expect(issues.map(\.holding) == [.owned, .owned, .wished, .pulled])
        #expect(issues.map(\.acquiredOn) == [Day("2026-10-10"), nil, nil, nil])
        #expect(try await who.total(.owned).totals == [Money("6.49 EUR")])
        #expect(try await who.total(.wished).totals == [Money("4.99 USD")])
        #expect(try await who.total(.pulled).unpriced == 1)
      }
    }
  }
}
