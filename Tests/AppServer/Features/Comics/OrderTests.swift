import API
import TestSupport
import Testing

@testable import Comics

@Suite struct OrderTests {
  private func order(_ issues: [(number: String?, onSale: String, cover: String)]) -> [String?] {
    let issues = issues.map {
      ReadingOrder.Issue(
        id: .init(),
        number: $0.number,
        onSaleDate: Day($0.onSale),
        coverDate: Day($0.cover)
      )
    }
    return ReadingOrder.sorted(issues).map { id in issues.first { $0.id == id }?.number }
  }

  @Test func numbersSortAsPeopleCount() {
    let numbers = [
      "-1", "0", "½", "1", "1.MU", "1.1", "1½", "2", "10", "479-480", "481", "1000000", "∞",
      "Annual 2", "Annual 10",
      nil,
    ]
    var random = SeededRandom(seed: 9)
    for _ in 0..<50 {
      #expect(order(numbers.shuffled(using: &random).map { ($0, "2020-01-01", "") }) == numbers)
    }
  }

  @Test(arguments: [
    ("½", "1/2"), ("0.5", "½"), ("007", "#7"), ("1.mu", "1.MU"), ("Infinity", "∞"),
    ("479–480", "479-480"),
  ])
  func spellingsMatch(one: String, other: String) {
    #expect(IssueNumber(one).key == IssueNumber(other).key)
  }

  @Test func theDateComesBeforeTheNumber() {
    #expect(
      order([("0", "2020-03-01", ""), ("2", "2020-02-01", ""), ("1", "2020-01-01", "")]) == [
        "1", "2", "0",
      ]
    )
  }

  @Test func anUndatedIssueGoesByItsNumber() {
    #expect(
      order([("3", "2020-03-01", ""), ("4", "", ""), ("2", "", ""), ("1", "2020-01-01", "")]) == [
        "1", "2", "3", "4",
      ]
    )
  }

  @Test func coverDatesAreNotComparedWithSaleDates() {
    #expect(
      order([("2", "1980-02-05", "1980-05-01"), ("1", "", "1980-04-01"), ("0", "", "1980-06-01")])
        == ["1", "2", "0"]
    )
  }

  @Test(arguments: [
    ("2026-12-28", "2027-01-04"), ("2026-12-31", "2027-01-04"), ("2027-01-03", "2027-01-04"),
    ("2026-12-27", "2026-12-28"),
  ])
  func nextWeekCrossesNewYear(today: String, monday: String) throws {
    let days = ComicReleaseQuery.Period.nextWeek.days(around: try #require(Day(today)))
    #expect(days.lowerBound.description == monday && days.count == 7)
  }
}
