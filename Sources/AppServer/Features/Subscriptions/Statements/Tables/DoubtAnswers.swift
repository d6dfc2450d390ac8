import API
import Imports
import Runtime

/// The doubts about a table's rows, each with what the user has said to it.
struct DoubtAnswers {
  private static let mostListed = 20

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
    let key = doubt.key
    if let place = placesByKey[key] {
      doubts[place].lineCount += 1
      return doubts[place].isPayment
    }
    let first = TablePreview.Doubt(
      key: key,
      problem: doubt.question,
      example: row.payeeText.clipped(to: 60),
      lineCount: 1,
      isPayment: answer(to: key)
    )
    placesByKey[key] = doubts.count
    doubts.append(first)
    return first.isPayment
  }

  private func answer(to key: String) -> Bool? {
    if options.notPayments?.contains(key) == true { return false }
    if options.payments?.contains(key) == true { return true }
    return options.otherStates.map { $0 == .booked }
  }
}
