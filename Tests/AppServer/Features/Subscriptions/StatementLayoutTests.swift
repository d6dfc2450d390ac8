import API
import Foundation
import Imports
import Money
import TestSupport
import Testing

@testable import Subscriptions

/// One statement, written as many banks might write it.
@Suite struct StatementLayoutTests {
  private struct Booking {
    let day: Day
    let text: String
    let cents: Int
  }

  /// With its heading in English, German, Finnish and a made-up language.
  private typealias Column = (headings: [String], cell: (Int, Booking) -> String)

  private static let bookings = [
    (2, "Harbour Gym", -2900), (3, "Corner Bakery", -435), (5, "NETFLIX.COM", -1299),
    (9, "Oak Lettings", -112_000),
    (14, "Maple News", -900), (25, "Elm Works", 210_000), (32, "Harbour Gym", -2900),
    (33, "Fir Garage", -6410),
    (35, "Fir Garage", 1500), (38, "Corner Bakery", -780),
  ].map { Booking(day: day("2026-05-31").advanced(by: $0), text: $1, cents: $2) }

  @Test func everyLayoutGivesTheSamePaymentsOrAQuestion() throws {
    let expected = Self.bookings.filter { $0.cents < 0 }.map { "\($0.day) \($0.text) \(-$0.cents)" }
      .sorted()
    var random = SeededRandom(seed: 19)
    var questions = 0
    for _ in 0..<400 {
      let file = Self.file(using: &random)
      do {
        let statement = try Statement(ImportFile(Array(file.utf8)), homeCurrency: .euro)
        let found = statement.payments.map(\.charge).map {
          "\($0.date) \($0.text) \($0.cost.amount.millionths / 10_000)"
        }
        #expect(found.sorted() == expected, "\(file)")
      } catch let problem as Problem where problem.question != nil {
        questions += 1
      }
    }
    // Asking every time would be no reading.
    #expect(questions < 100)
  }

  private static func file(using random: inout SeededRandom) -> String {
    let columns = columns(using: &random).shuffled(using: &random)
    var rows = bookings.enumerated().map { index, booking in columns.map { $0.cell(index, booking) }
    }
    if random.pick([true, false]) { rows.reverse() }
    if let language = random.pick([0, 1, 2, 3, nil]) {
      let preamble = random.pick([
        [], [["Statement"], []], [["Account", "0012345"], ["From", "2026-06-01"], []],
      ])
      rows = preamble + [columns.map { $0.headings[language] }] + rows
    }
    rows += random.pick([[], [[], ["Printed on request"]]])
    let separator = random.pick([",", ";", "\t", "|"])
    let quotesAll = random.pick([true, false])
    let lines = rows.map {
      $0.map { quotesAll || $0.contains(separator) ? "\"\($0)\"" : $0 }.joined(separator: separator)
    }
    return lines.joined(separator: random.pick(["\n", "\r\n"]))
  }

  private static func columns(using random: inout SeededRandom) -> [Column] {
    let date = dateStyle(using: &random)
    let amount = amountStyle(using: &random)
    let (out, incoming) = random.pick([("D", "C"), ("Af", "Bij"), ("meno", "tulo"), ("zor", "bli")])
    let amountHeadings = ["Amount", "Betrag", "Määrä", "Vexu"]
    let money: [[Column]] = [
      [(amountHeadings, { amount($1.cents) })],
      [(amountHeadings, { amount(-$1.cents) })],
      [
        (amountHeadings, { amount(abs($1.cents)) }),
        (["Type", "S/H", "Suunta", "Plo"], { $1.cents < 0 ? out : incoming }),
      ],
      [
        (["Paid out", "Soll", "Otto", "Gak"], { $1.cents < 0 ? amount(-$1.cents) : "" }),
        (["Paid in", "Haben", "Pano", "Wib"], { $1.cents > 0 ? amount($1.cents) : "" }),
      ],
    ]
    let extras: [Column] = [
      (
        ["Balance", "Saldo", "Jäljellä", "Nurt"],
        { index, _ in amount(bookings[...index].map(\.cents).reduce(150_000, +)) }
      ),
      (["Value date", "Wertstellung", "Arvopäivä", "Smee"], { date($1.day.advanced(by: 1)) }),
      (["Reference", "Referenz", "Viite", "Krin"], { index, _ in String(700_300 + 37 * index) }),
      (["Counterparty", "IBAN", "Tili", "Jop"], { index, _ in "NL00TEST000000000\(index)" }),
      (["Currency", "Währung", "Valuutta", "Ulm"], { _, _ in "EUR" }),
      (
        ["Mandate date", "Mandatsdatum", "Valtakirja", "Prem"],
        { index, booking in date(booking.day.advanced(by: -100 - 70 * index)) }
      ),
    ]
    let always: [Column] = [
      (["Date", "Buchungstag", "Päivä", "Tiz"], { date($1.day) }),
      (["Description", "Empfänger", "Saaja", "Hoq"], { $1.text }),
    ]
    return always + random.pick(money) + extras.filter { _ in random.pick([true, false]) }
  }

  private static func dateStyle(using random: inout SeededRandom) -> (Day) -> String {
    func two(_ number: Int) -> String { String(String(100 + number % 100).dropFirst()) }
    let styles: [(Day) -> String] = [
      { "\($0)" }, { "\($0) 09:30:00" }, { "\(two($0.day)).\(two($0.month)).\($0.year)" },
      { "\($0.month)/\($0.day)/\($0.year)" },
      { "\(two($0.day))/\(two($0.month))/\(two($0.year))" },
      { "\(two($0.year))-\(two($0.month))-\(two($0.day))" },
      { "\($0.year)\(two($0.month))\(two($0.day))" },
      { "\($0.day) \($0.month == 6 ? "JUN" : "JUL") \($0.year)" },
    ]
    return random.pick(styles)
  }

  private static func amountStyle(using random: inout SeededRandom) -> (Int) -> String {
    let (group, mark) = random.pick([
      ("", "."), (",", "."), (".", ","), (" ", ","), ("'", "."), ("", ","),
    ])
    let (negative, symbol) = (
      random.pick(["-#", "#-", "(#)", "−#"]), random.pick(["#", "#", "€#", "# EUR"])
    )
    return { cents in
      let whole = abs(cents) / 100
      let decimals = String(100 + abs(cents) % 100).dropFirst()
      let grouped =
        whole < 1000
        ? "\(whole)" : "\(whole / 1000)\(group)\(String(1000 + whole % 1000).dropFirst())"
      let number = symbol.replacing("#", with: grouped + mark + decimals)
      return cents < 0 ? negative.replacing("#", with: number) : number
    }
  }
}
