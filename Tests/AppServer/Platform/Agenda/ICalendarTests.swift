import API
import Foundation
import TestSupport
import Testing

@testable import Agenda

@Suite struct ICalendarTests {
  @Test func anIndependentParserReadsBackWhateverTheTitleHolds() async throws {
    var random = SeededRandom(seed: 11)
    let pieces = ["a", "b ", "è", "👩‍👩‍👧", ",", ";", ":", "\"", "\\x", "\n", "\nEND:VEVENT\n", "漢字"]
    let items = (0..<200).map { index in
      let start = Date(timeIntervalSince1970: Double(random.int(1_700_000_000...1_900_000_000)))
      let isTimed = index.isMultiple(of: 2)
      return AgendaItem(
        id: "item-\(index)",
        kind: "renewal",
        title: (0..<random.int(1...80)).map { _ in random.pick(pieces) }.joined(),
        date: Day(start, in: .gmt),
        startsAt: isTimed ? start : nil,
        endsAt: isTimed ? start + 5400 : nil,
        path: "/things/\(index)"
      )
    }
    let text = ICalendar.text(of: items, publicURL: "https://magpie.example", now: Date())
    #expect(text.split(separator: "\r\n").allSatisfy { $0.utf8.count <= 75 })

    let events: [[String: String]] = try await Python.run("read_calendar", ["calendar": text])
    try #require(events.count == items.count)
    for (event, item) in zip(events, items) {
      #expect(event["summary"] == item.title)
      #expect(event["url"] == "https://magpie.example\(item.path)")
      if item.startsAt == nil {
        #expect(
          [event["start"], event["end"]] == ["\(item.date)", "\(item.date.advanced(by: 1))"]
        )
      } else {
        #expect(
          [event["start"], event["end"]].map { $0.flatMap(Date.init(rfc3339:)) } == [
            item.startsAt, item.endsAt,
          ]
        )
      }
    }
  }
}
