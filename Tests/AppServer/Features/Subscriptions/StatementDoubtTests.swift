import API
import Foundation
import Imports
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Subscriptions

/// What a bank's table leaves open: its year, a state, or what its columns are.
@Suite struct StatementDoubtTests {
  private func upload(
    _ text: String,
    _ options: ImportOptions = ImportOptions()
  ) -> Upload<
    ImportOptions
  > {
    Upload(Data(text.utf8), options: options)
  }

  private func questions(about text: String) throws -> [TablePreview.Question] {
    try BankTable(ImportFile(Array(text.utf8)), homeCurrency: .euro).preview().questions
  }

  @Test func datesTakeTheirYearFromTheFileOrAreRecent() async throws {
    let cases = [
      ("From 01/06/2024 to 30/06/2024", ["14- 06", "15- 06"], "2024-06-14 2024-06-15"),
      ("Statement of 15 Jan 2025;15 Jan 2025", ["Jan 3", "Dec 20"], "2024-12-20 2025-01-03"),
      ("Ab 01.12.2024", ["20.12.", "03.01."], "2024-12-20 2025-01-03"),
      ("Until 03/31/2024", ["02/29", "03/01"], "2024-02-29 2024-03-01"),
      (
        "Bis 31.12.2024", ["02.01.", "30.04.", "01.09.", "30.12."], "2024-01-02 2024-12-30"
      ),
      ("Account", ["June 15", "June 14", "2024 May 3"], "2024-05-03 2026-06-15 recent"),
      ("Account 12345678", ["14/06", "15/06"], "2026-06-14 2026-06-15 recent"),
    ]
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      for (title, dates, expected) in cases {
        let rows = dates.map { "\($0);Gym;-12.05" }
        let file = ([title, "Day;Text;Amount"] + rows).joined(separator: "\n")
        let scan = try await user.client.call(SubscriptionScanRoutes.scan, upload(file))
        let days = [scan.firstPayment, scan.lastPayment].compactMap { $0?.description }
        let assumed = scan.assumptions.contains(.recentDates) ? ["recent"] : []
        #expect((days + assumed).joined(separator: " ") == expected)
        #expect(scan.paymentCount == dates.count)
      }
    }
  }

  @Test func aYearThatNobodyNamesIsAskedAndNotRemembered() async throws {
    let file = "Day;Text;Amount\n28/12;Gym;-12.05\n03/01;Inn;-30.00"
    try await TestStack.runInJanuary { stack in
      let client = try await stack.signUp().client
      func questions(_ options: ImportOptions) async throws -> [TablePreview.Question]? {
        try await client.call(SubscriptionScanRoutes.preview, upload(file, options)).table?
          .questions
      }
      #expect(try await questions(ImportOptions()) == [.year])
      let answer = ImportOptions(remember: true, year: 2019)
      #expect(try await questions(answer) == [])
      let scan = try await client.call(SubscriptionScanRoutes.scan, upload(file, answer))
      #expect(scan.firstPayment == day("2018-12-28") && scan.lastPayment == day("2019-01-03"))
      #expect(!scan.assumptions.contains(.recentDates))
      #expect(try await questions(ImportOptions()) == [.year])
      for year in [Int.min, 19, Int.max] {
        let refused = try await refusal { _ = try await questions(ImportOptions(year: year)) }
        #expect(refused?.field == "year")
      }
    }
  }

  @Test(arguments: [
    ("2026-06-20;;Inn;-5,00;;Odottaa", [TablePreview.Question.otherStates]),
    ("2026-06-20;2026-06-21;Inn;-5,00;Kesken;Valmis", [.otherStates]),
    ("2026-06-20;;Inn;-5,00;855,00;Valmis", []),
    ("2026-06-20;2026-06-21;Inn;-5,00;;Valmis", [.otherStates]),
  ])
  func aRowWithAGapInItsBalanceIsAskedAbout(row: String, asked: [TablePreview.Question]) throws {
    let usual = (11...14).map {
      "2026-06-\($0);2026-06-\($0 + 1);Gym;-10,00;\(1000 - $0 * 10),00;Valmis"
    }
    let text = (["Pvm;Arvopvm;Saaja;Summa;Saldo;Tila"] + usual + [row]).joined(separator: "\n")
    #expect(try questions(about: text) == asked)
  }

  @Test(arguments: [
    ("Paiva,Saaja,Eurot", [TablePreview.Question.sign]), ("Date,Payee,Amount", []),
  ])
  func amountsWithoutSignsAreAskedAboutInAnUnknownLanguage(
    header: String,
    asked: [TablePreview.Question]
  ) throws {
    let text = "\(header)\n2026-06-14,Kuntosali,9.00\n2026-06-15,Palkka,2000.00"
    #expect(try questions(about: text) == asked)
  }

  @Test func aWesternGuessOfTheEncodingIsShownAndNotAsked() throws {
    let text = "Date,Text,Amount\n2026-06-14,Caffè più così però perché,-9.00"
    let bytes = Array(try #require(text.data(using: .windowsCP1252)))
    let preview = try BankTable(ImportFile(bytes), homeCurrency: .euro).preview()
    #expect(preview.questions == [] && preview.spellings?.first?.text.hasPrefix("Caffè") == true)
    #expect(preview.spellings?.first?.encoding == preview.reading.encoding)
  }

  @Test func aWesternGuessIsAskedAboutOnceTheUserHasChosenAnotherEncoding() async throws {
    let text = "Date,Text,Amount\n2026-06-14,Caffè più così però perché,-9.00"
    let bytes = try #require(text.data(using: .windowsCP1252))
    try await TestStack.runInJanuary { stack in
      let client = try await stack.signUp().client
      let choice = ImportOptions(encoding: "windows-1250", remember: true)
      try await client.call(SubscriptionScanRoutes.scan, Upload(bytes, options: choice))
      let again = Upload(bytes, options: ImportOptions())
      let table = try await client.call(SubscriptionScanRoutes.preview, again).table
      #expect(
        table?.questions == [.encoding] && table?.spellings?.first?.encoding == "windows-1250"
      )
    }
  }

  @Test func aLoneStateAmongBlanksIsAskedAbout() throws {
    let text =
      "Date,Text,Amount,Status\n2026-06-14,Gym,-9.00,\n2026-06-15,Inn,-5.00,\n2026-06-16,Elm,-4.00,Odottaa"
    #expect(try questions(about: text) == [.otherStates])
  }

  @Test func theStateOfAnAddressIsNoStateOfABooking() throws {
    let text = """
      Date,Text,Amount,City/State
      2026-06-14,Gym,-9.00,Salem OR
      2026-06-15,Inn,-5.00,Salem OR
      2026-06-16,Deli,-4.00,Reno NV
      """
    #expect(try questions(about: text) == [])
  }

  @Test(arguments: [
    """
    Date,Text,Amount,Fee
    2026-06-14,Gym,-9.00,0.10
    2026-06-15,Plan,0.00,7.99
    2026-06-16,Fee refund,0.00,-7.99
    """,
    """
    Date,Text,Money in,Money out,Fee
    2026-06-14,Gym,,-9.00,-0.10
    2026-06-15,Plan,,,-7.99
    2026-06-16,Fee refund,,,7.99
    """,
  ])
  func aRowWithNothingButAFeeIsAPayment(text: String) throws {
    let statement = try Statement(ImportFile(Array(text.utf8)), homeCurrency: .euro)
    #expect(statement.payments.map(\.charge.cost.description) == ["9.00 EUR", "7.99 EUR"])
  }

  @Test func anyRunOfDaysGetsItsYearsBack() throws {
    var random = SeededRandom(seed: 19)
    for _ in 1...200 {
      var days = [Day(daysSince1970: 19_000 + random.pick(Array(0..<1500)))]
      for _ in 1...15 { days.append(days[days.count - 1].advanced(by: random.pick(Array(0...60)))) }
      let title = "Until \(days[days.count - 1].advanced(by: random.pick(Array(0...30))))"
      if random.pick([true, false]) { days.reverse() }
      let isDayFirst = random.pick([true, false])
      let rows = days.map { isDayFirst ? "\($0.day)/\($0.month)" : "\($0.month)-\($0.day)" }
        .map { "\($0);Gym;-12.05" }
      let text = ([title, "Day;Text;Amount"] + rows).joined(separator: "\n")
      let statement = try Statement(ImportFile(Array(text.utf8)), homeCurrency: .euro)
      #expect(statement.payments.map(\.charge.date) == days, "\(text)")
    }
  }

  @Test func anUnknownStateIsShownAskedAboutAndRemembered() async throws {
    let usual = (11...19).map { "2026-06-\($0),Gym,-1.00,Valmis" }
    let file = (["Date,Text,Amount,Status"] + usual + ["2026-06-20,Inn,-5.00,Odottaa"])
      .joined(separator: "\n")
    try await TestStack.runInJanuary { stack in
      let (client, other) = try await (stack.signUp().client, stack.signUp().client)
      let table = try await client.call(SubscriptionScanRoutes.preview, upload(file)).table
      #expect(table?.questions == [.otherStates] && table?.lines.last?.cells.last == "Odottaa")

      let unanswered = try await client.call(SubscriptionScanRoutes.scan, upload(file))
      #expect(unanswered.paymentCount == 9 && unanswered.skipped.map(\.place) == ["line 11"])
      let notBooked = upload(file, ImportOptions(otherStates: .notBooked))
      let without = try await client.call(SubscriptionScanRoutes.scan, notBooked)
      #expect(without.paymentCount == 9 && without.skipped.isEmpty)

      let booked = upload(file, ImportOptions(remember: true, otherStates: .booked))
      try await client.call(SubscriptionScanRoutes.scan, booked)
      #expect(try await client.call(SubscriptionScanRoutes.scan, upload(file)).paymentCount == 10)
      #expect(try await other.call(SubscriptionScanRoutes.scan, upload(file)).paymentCount == 9)
    }
  }

  @Test func aTableWhoseRowsAreMostlyUnreadableIsAskedAbout() async throws {
    let file = "Date,Text,Currency,Amount\n2026-06-14,Gym,Pesos,-9.00\n2026-06-15,Inn,Pesos,-5.00"
    try await TestStack.runInJanuary { stack in
      let client = try await stack.signUp().client
      let table = try await client.call(SubscriptionScanRoutes.preview, upload(file)).table
      #expect(table?.questions == [.columns])
      #expect(table?.lines.first?.problem?.parameters == ["text": "Pesos"])
      let answered = upload(file, ImportOptions(columns: ["date", "payee", "-", "amount"]))
      #expect(try await client.call(SubscriptionScanRoutes.scan, answered).paymentCount == 2)
    }
  }

  @Test func aHeadingSettlesTheOrderUnlessTheDatesShowAnother() async throws {
    try await TestStack.runInJanuary { stack in
      let client = try await stack.signUp().client
      for (date, expected) in ["06/11/25": "2025-11-06", "11/26/25": "2025-11-26"] {
        let file = upload("Fecha (DD/MM/AA),Concepto,Importe\n\(date),Gym,-9.00")
        let scan = try await client.call(SubscriptionScanRoutes.scan, file)
        #expect(scan.firstPayment == day(expected))
      }
    }
  }
}
