import Imports

/// Finds the column of a bank's table that says which way the money of its one amount went.
struct DirectionColumn {
  /// Those without a role so far.
  let free: [ColumnProfile]
  let money: MoneyColumns

  var found: ColumnProfile? { named ?? (money.isUnsigned ? unnamed : nil) }

  private var rises: [Bool?] { money.balance?.rises(isOldestFirst: nil) ?? [] }

  private var named: ColumnProfile? {
    // Then a word that never changes is about something else.
    let goesBothWays = !money.isUnsigned || (rises.contains(true) && rises.contains(false))
    var columns = free.filter { column in
      column.namesDirections && !(goesBothWays && column.isConstant)
    }
    // A balance may have a `Dr` or `Cr` of its own.
    if let balance = money.balanceIndex, columns.count > 1 || !money.isUnsigned {
      columns.removeAll { $0.index == balance + 1 }
    }
    func rank(_ column: ColumnProfile) -> (Int, Int) {
      (column.isConstant ? 1 : 0, column.distinct.count)
    }
    return columns.min { rank($0) < rank($1) }
  }

  /// Beside amounts without signs, a column of two values may say which way they went, in any
  /// language.
  private var unnamed: ColumnProfile? {
    // Two payees make two values as well.
    let richest = free.max { $0.substance < $1.substance }?.index
    let columns = free.filter { $0.index != richest && $0.mayHoldDirections }
    let rises = rises
    guard rises.contains(where: { $0 != nil }) else {
      let plausible = columns.filter { !$0.cells.contains("") || isMarkBesideAmount($0) }
      return plausible.first(where: \.isNamedAsDirection) ?? plausible.first
    }
    return columns.first { column in
      var agreements: Set<Bool> = []
      for case (let cell, let rises?) in zip(column.cells, rises) {
        let isLikeFirst = cell == column.cells[0]
        agreements.insert(isLikeFirst == rises)
      }
      return agreements.count == 1
    }
  }

  private func isMarkBesideAmount(_ column: ColumnProfile) -> Bool {
    column.isBeside(money.roles[0].column) && column.cells.allSatisfy { $0.count < 2 }
  }
}

extension ColumnProfile {
  fileprivate var isNamedAsDirection: Bool { isNamed(Headings.direction) || isNamedDebitAndCredit }

  fileprivate var isConstant: Bool { Set(cells).count == 1 }

  fileprivate var namesDirections: Bool {
    // There, "Debit" and "Credit" are kinds of card.
    guard !isNamed(Headings.card) else { return false }
    let known = cells.filter { BankWords.direction($0) != nil }
    guard known.count * 2 > cells.count else { return marksOneSide }
    guard known.allSatisfy({ $0.count == 1 }) else { return true }
    // A lone sign can stand for anything, such as C for cleared, or a dash for nothing.
    let sides = Set(cells.filter { !$0.isEmpty }.map(BankWords.direction))
    return sides == [true, false] || (!sides.contains(nil) && isNamedAsDirection)
  }

  /// It is blank but for one word such as `CR`.
  private var marksOneSide: Bool {
    guard distinct.count == 1, let word = filled.first else { return false }
    return word.count > 1 && BankWords.direction(word) != nil
  }

  /// It has two short values, and no heading that says what else they are.
  fileprivate var mayHoldDirections: Bool {
    let otherHeadings = Headings.texts + [Headings.owner]
    guard !otherHeadings.contains(where: isNamed) else { return false }
    let values = Set(cells.map { $0.lowercased() })
    guard values.count == 2 else { return false }
    return values.allSatisfy { value in
      let isWord = value.count <= 20 && !value.contains(where: \.isNumber)
      return isWord || value.count <= 2
    }
  }
}
