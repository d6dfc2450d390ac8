import Imports

/// In a table that shows no directions, the lines that stand out from a list of purchases.
struct UnsignedLines {
  /// A column with more different cells has texts, and no kinds of booking.
  private static let mostKinds = 12
  private static let sampleSize = 400
  private static let mostColumns = 100

  /// Each column of kinds, with those that may be money in.
  private let kinds: [(column: Int, unclear: Set<String>)]
  /// The account holder's name, and the column in which it stands for the receiver.
  private let holder: (name: String, column: Int)?
  private let lacksSymbols: Bool

  init(_ rows: [Table.Row], in table: Table) {
    let kindColumns = table.roles.indices.filter { column in
      table.roles[column] == nil
        && Headings.anyKind.occurs(in: PlainWords(table.heading(of: column)))
    }
    kinds = kindColumns.map { column in (column, Self.unclearKinds(rows.map { $0.line[column] })) }
    let sample = rows.prefix(Self.sampleSize).map(\.line)
    holder = Self.holder(in: sample, payeeColumn: table.roles.firstIndex(of: .payee))
    lacksSymbols = rows.count { Self.mark(in: $0).isEmpty } * 2 > rows.count
  }

  func doubt(about row: Table.Row) -> Doubt? {
    for (column, unclear) in kinds where unclear.contains(row.line[column]) {
      return .direction(row.line[column], about: row.line[column])
    }
    let mark = Self.mark(in: row)
    if lacksSymbols, !mark.isEmpty { return .direction(row[.amount] ?? "", about: mark) }
    let payee = row.payeeText
    let isToHolder = holder.map { row.line[$0.column] == $0.name } ?? false
    guard isToHolder || BankWords.mayGoEitherWay(payee) else { return nil }
    return .direction(payee, about: PlainWords(payee).text)
  }

  /// Letters beside the amount, which may be a currency or a direction.
  private static func mark(in row: Table.Row) -> String { row[.amount]?.filter(\.isLetter) ?? "" }

  /// People pay more often than they are paid.
  private static func unclearKinds(_ cells: [String]) -> Set<String> {
    let counts = cells.counts
    guard counts.count <= mostKinds else { return [] }
    let usual = counts.commonest
    return Set(counts.keys).filter { kind in
      let words = PlainWords(kind)
      let namesDebit = kind.split(separator: " ").contains {
        BankWords.direction(String($0)) == true
      }
      let isOutgoing = namesDebit || words.meanPurchase || BankWords.fee.occurs(in: words)
      return kind != usual && !kind.isEmpty && !isOutgoing
    }
  }

  /// The name that nearly every line has, now as the sender and now as the receiver.
  private static func holder(
    in lines: [Grid.Line],
    payeeColumn: Int?
  ) -> (name: String, column: Int)? {
    var columns: [String: [Int]] = [:]
    for line in lines {
      let cells = line.cells.prefix(mostColumns)
      for (column, cell) in cells.enumerated() where cells.firstIndex(of: cell) == column {
        columns[cell, default: []].append(column)
      }
    }
    let holders = columns.filter { cell, places in
      places.count.isAtLeast(percent: 90, of: lines.count) && Set(places).count == 2
        && !Merchant.words(in: cell).isEmpty
    }
    guard let (name, places) = holders.min(by: { $0.key < $1.key }) else { return nil }
    if let payeeColumn, places.contains(payeeColumn) { return (name, payeeColumn) }
    let isFirstRarer = places.count { $0 == places[0] } * 2 < places.count
    return places.first { ($0 == places[0]) == isFirstRarer }.map { (name, $0) }
  }
}
