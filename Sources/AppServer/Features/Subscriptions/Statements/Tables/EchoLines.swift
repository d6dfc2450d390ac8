import API
import Imports
import Money

/// The outgoing lines that only answer another: its copy, or its other half.
struct EchoLines {
  typealias Line = (row: Table.Row, booking: Booking)

  /// What both halves of a transfer have.
  private struct Transfer: Hashable {
    let date: Day
    let size: Amount
    let text: String

    init(_ line: Line) {
      date = line.booking.date
      size = line.booking.amount.magnitude
      text = line.row.payeeText
    }
  }

  /// The accounts on which each came in.
  private var arrivals: [Transfer: Set<[String]>] = [:]
  private let accountColumns: [Int]
  private let copies: Set<Int>

  init(outgoing: [Line], incoming: [Line], in table: Table) {
    accountColumns = table.roles.indices.filter { column in
      Headings.ownAccount.occurs(in: PlainWords(table.heading(of: column)))
    }
    copies = Self.copies(among: outgoing.map(\.row.line), in: table)
    guard !accountColumns.isEmpty else { return }
    for line in incoming { arrivals[Transfer(line), default: []].insert(account(of: line)) }
  }

  func doubt(about line: Line) -> Doubt? {
    if copies.contains(line.row.line.number) { return Doubt(.mayBeCopy) }
    guard !arrivals.isEmpty, let accounts = arrivals[Transfer(line)] else { return nil }
    return accounts == [account(of: line)] ? nil : Doubt(.mayBeOwnTransfer)
  }

  private func account(of line: Line) -> [String] { accountColumns.map { line.row.line[$0] } }

  /// Two purchases may be alike, but not in a reference of which each other line has its own.
  private static func copies(among lines: [Grid.Line], in table: Table) -> Set<Int> {
    var seen: Set<[String]> = []
    let copies = Set(lines.filter { !seen.insert($0.cells).inserted }.map(\.number))
    guard !copies.isEmpty else { return [] }
    let originals = lines.filter { !copies.contains($0.number) }
    let hasReferences = table.roles.indices.contains { column in
      let references = originals.map { $0[column] }.filter { $0.contains(where: \.isNumber) }
      return Headings.reference.occurs(in: PlainWords(table.heading(of: column)))
        && Set(references).count == originals.count
    }
    return hasReferences ? copies : []
  }
}
