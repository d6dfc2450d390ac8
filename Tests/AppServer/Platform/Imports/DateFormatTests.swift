import API
import Imports
import TestSupport
import Testing

@Suite struct DateFormatTests {
  private func read(
    _ text: String,
    beside others: [String] = [],
    order: ImportOptions.DateOrder? = nil
  ) throws -> String {
    try DateFormat([text] + others, options: ImportOptions(dateOrder: order)).read(
      text,
      column: "date"
    ).description
  }

  @Test(arguments: [
    "2027-03-04", "2027/3/4", "20270304", "04.03.2027", "4. 3. 27", "4 March 2027", "Mar 4th, 2027",
    "04-Mar-27",
    "4 marzo 2027", "Thu, 4 Mar 2027 23:10:00 -0800 (PST)", "2027-03-04T23:59:59.120+01:00",
    "2027-03-04 6:11:59",
    "March 4, 2027 at 3:05 PM", "04.03.2027 12.30", "46450", "46450.75", "2027年3月4日",
  ])
  func readsWhatPeopleWrite(text: String) throws {
    #expect(try read(text) == "2027-03-04")
  }

  @Test(arguments: [
    "", "soon", "2027-02-30", "13/13/2027", "2027", "3/2027", "March 2027", "27-03-04", "9.99",
    "4 jui 2027",
  ])
  func refusesWhatIsNoDay(text: String) {
    #expect(throws: Problem.self) { try read(text) }
  }

  @Test func theOrderComesFromTheColumnOrTheUser() throws {
    #expect(try read("01/02/2027", beside: ["25/02/2027"]) == "2027-02-01")
    #expect(try read("01/02/2027", beside: ["02/25/2027"]) == "2027-01-02")
    #expect(try read("01/02/2027", order: .monthFirst) == "2027-01-02")
    #expect(try read("27-03-04", order: .yearFirst) == "2027-03-04")
    #expect(try read("04-03-99", beside: ["25-03-99"]) == "1999-03-04")
    #expect(try read("02/02/2027") == "2027-02-02")
    #expect(
      #expect(throws: Problem.self) { try read("01/02/2027") }?.detail.contains("dateOrder") == true
    )
    #expect(throws: Problem.self) { try read("01/02/2027", beside: ["25/02/2027", "02/25/2027"]) }
    #expect(throws: Problem.self) { try read("25/02/2027", order: .monthFirst) }
  }

  @Test func anyDayComesBackFromEachSpelling() throws {
    var random = SeededRandom(seed: 7)
    for _ in 0..<300 {
      let day = Day(daysSince1970: random.int(-10_000...40_000))
      #expect(try read("\(day.day).\(day.month).\(day.year)") == day.description)
      #expect(
        try read("\(day.month)/\(day.day)/\(day.year) 1:00 am", order: .monthFirst)
          == day.description
      )
      #expect(try read("\(day.daysSince1970 + 25_569)") == day.description)
    }
  }
}
