import API
import Foundation
import Imports
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Subscriptions

/// Rows that may be no payments are asked about by their reason, and each answer counts for its own.
@Suite struct StatementAnswerTests {
  private func preview(
    _ lines: [String],
    _ options: ImportOptions = ImportOptions()
  ) throws
    -> TablePreview
  {
    var file = try ImportFile(Array(lines.joined(separator: "\n").utf8), options: options)
    file.today = day("2026-07-01")
    return try BankTable(file, homeCurrency: .euro).preview()
  }

  private func upload(
    _ lines: [String],
    _ options: ImportOptions = ImportOptions()
  )
    -> Upload<ImportOptions>
  {
    Upload(Data(lines.joined(separator: "\n").utf8), options: options)
  }

  @Test(arguments: [
    ("Text;Amount", "Gym;9.00", "AUTOPAY;850.00"),
    ("Text;Amount", "Gym;9.00", "Überweisung Elm Works;850.00"),
    ("Text;Amount", "Gym;9.00", "Elm Works;850.00 R"),
    ("From;To;Amount", "A Holder;Gym;9.00", "Elm Works;A Holder;850.00"),
  ])
  func inAListWithoutSignsWhatStandsOutIsAsked(headings: String, usual: String, odd: String) throws
  {
    let lines = ["Date;\(headings)"] + (13...16).map { "2026-06-\($0);\(usual)" }
    #expect(try preview(lines).questions == [])
    let doubts = try #require(try preview(lines + ["2026-06-20;\(odd)"]).doubts)
    #expect(doubts.map(\.problem.reason) == ["may-be-money-in"])
    let options = ImportOptions(notPayments: [doubts[0].key])
    let answered = try preview(lines + ["2026-06-20;\(odd)"], options)
    #expect(answered.questions == [])
    #expect(answered.lines.map(\.verdict) == [.payment, .payment, .payment, .payment, .moneyIn])
  }

  @Test func eachOfABanksOwnCodesHasItsOwnAnswer() throws {
    let rows = [
      "Gym;9.00;DEB", "Inn;8.00;DEB", "Bakes;7.00;DEB", "Elm Works;900.00;BGC", "Oak;6.00;DD",
      "Fir;5.00;DD",
    ]
    let lines = ["Date;Description;Amount;Type"] + rows.map { "2026-06-13;\($0)" }
    let doubts = try #require(try preview(lines).doubts)
    #expect(
      doubts.map { $0.payees + ["\($0.lineCount)"] } == [["Elm Works", "1"], ["Oak", "Fir", "2"]]
    )
    let half = ImportOptions(payments: [doubts[1].key])
    #expect(try preview(lines, half).questions == [.otherStates])
    let whole = ImportOptions(otherStates: .notBooked, payments: [doubts[1].key])
    #expect(
      try preview(lines, whole).lines.suffix(3).map(\.verdict) == [.moneyIn, .payment, .payment]
    )
  }

  @Test(arguments: [
    (["T5;2026-07-02;Inn;-5.00"], ["may-be-scheduled"]),
    (["T5;2026-07-01;Inn;-5.00"], []),
    (["T5;2026-06-20;Inn;-5.00", "T5;2026-06-20;Inn;-5.00"], ["may-be-copy"]),
    (["T5;2026-06-20;Inn;-5.00", "T6;2026-06-20;Inn;-5.00"], []),
    (["T5;2026-06-20;Inn;-5.00", "T6;2026-06-20;Inn;5.00"], []),
  ])
  func aCopyAndADayToComeAreAsked(rows: [String], reasons: [String]) throws {
    let lines = ["Id;Date;Text;Amount"] + (1...4).map { "T\($0);2026-06-1\($0);Gym;-9.00" }
    #expect(try preview(lines + rows).doubts?.map(\.problem.reason) ?? [] == reasons)
  }

  @Test func theFirstAndLastRecordsOfAFileAreAsked() throws {
    let rows = (13...16).map { "T;2026-06-\($0);Gym;-9.00" }
    let lines = ["H;2026-06-01;Main;-333.33"] + rows + ["F;2026-06-30;Main;-120.00"]
    #expect(
      try preview(lines).lines.map(\.verdict) == [nil, .payment, .payment, .payment, .payment, nil]
    )
  }

  @Test func answeredDoubtsMakeRoomForOpenOnes() throws {
    let names = "abcdefghijklmnopqrstuvwxy".map { "Balance \($0)\($0)\($0)" }
    let lines = ["Date;Text;Amount"] + names.map { "2026-06-13;\($0);-9.00" }
    let first = try #require(try preview(lines).doubts)
    #expect(first.flatMap(\.payees) == names.dropLast(5))
    let next = try #require(try preview(lines, ImportOptions(payments: first.map(\.key))).doubts)
    #expect(next.filter { $0.isPayment == nil }.flatMap(\.payees) == names.suffix(5))
  }

  @Test func anAnswerIsRememberedForItsUserAndItsReasonAlone() async throws {
    let lines =
      ["Date,Text,Amount,Status"] + (11...15).map { "2026-06-\($0),Gym,-1.00,Valmis" }
      + ["2026-06-20,Inn,-5.00,Kirjattu"]
    let later = lines + ["2026-06-21,Bakes,-3.00,Odottaa"]
    try await TestStack.runInJanuary { stack in
      let (client, other) = try await (stack.signUp().client, stack.signUp().client)
      let table = try await client.call(SubscriptionScanRoutes.preview, upload(lines)).table
      let keys = try #require(table?.doubts).map(\.key)
      let answer = ImportOptions(remember: true, payments: keys)
      try await client.call(SubscriptionScanRoutes.scan, upload(lines, answer))

      let scan = try await client.call(SubscriptionScanRoutes.scan, upload(later))
      #expect(scan.paymentCount == 6 && scan.skipped.map(\.label) == ["Bakes"])
      let opposite = upload(later, ImportOptions(notPayments: keys))
      #expect(try await client.call(SubscriptionScanRoutes.scan, opposite).paymentCount == 5)
      #expect(try await other.call(SubscriptionScanRoutes.scan, upload(later)).skippedCount == 2)
    }
  }
}
