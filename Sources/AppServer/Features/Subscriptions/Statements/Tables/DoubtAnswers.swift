import API
import Imports
import Runtime

/// The doubts about a table's rows, each with what the user has said to it.
struct DoubtAnswers {
  private static let mostListed = 20
  private static let mostPayees = 3

  private let options: ImportOptions
  private var doubts: [TablePreview.Doubt] = []
  private var placesByKey: [String: Int] = [:]
  private(set) var firstLine: Int?

  init(in options: ImportOptions) {
    self.options = options
  }

  var areComplete: Bool { doubts.allSatisfy { $0.isPayment != nil } }

  /// In the file's order. Where there are too many, answered ones make room for the others.
  var listed: [TablePreview.Doubt] {
    let openFirst = doubts.filter { $0.isPayment == nil } + doubts.filter { $0.isPayment != nil }
    let keys = Set(openFirst.prefix(Self.mostListed).map(\.key))
    return doubts.filter { keys.contains($0.key) }
  }

  /// Whether the row is a payment. Nil until the user has said so.
  mutating func add(_ doubt: Doubt, about row: Table.Row) -> Bool? {
    firstLine = firstLine ?? row.line.number
    let place = place(of: doubt)
    doubts[place].lineCount += 1
    let payee = row.payeeText.clipped(to: 40)
    let payees = doubts[place].payees
    if payees.count < Self.mostPayees, !payee.isEmpty, !payees.contains(payee) {
      doubts[place].payees.append(payee)
    }
    return doubts[place].isPayment
  }

  private mutating func place(of doubt: Doubt) -> Int {
    let key = doubt.key
    if let place = placesByKey[key] { return place }
    placesByKey[key] = doubts.count
    doubts.append(
      TablePreview.Doubt(
        key: key,
        problem: doubt.question,
        payees: [],
        lineCount: 0,
        isPayment: answer(to: key)
      )
    )
    return doubts.count - 1
  }

  private func answer(to key: String) -> Bool? {
    if options.notPayments?.contains(key) == true { return false }
    if options.payments?.contains(key) == true { return true }
    return options.otherStates.map { $0 == .booked }
  }
}
