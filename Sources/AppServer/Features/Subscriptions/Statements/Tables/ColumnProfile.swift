import API
import Foundation
import Imports
import Money

/// What one column of a bank's table holds.
struct ColumnProfile {
  private static let longestAmount = 40

  let index: Int
  let title: String
  let heading: PlainWords
  /// One for each line, blank or not.
  let cells: [String]
  let filled: [String]
  let distinct: Set<String>
  let dateCount: Int
  /// One for each line.
  let amounts: [Amount?]
  /// Its amounts carry words for both directions, such as `Dr` and `Cr`.
  let namesBothSides: Bool

  init(_ index: Int, of lines: [Grid.Line], headings: [String]) {
    self.index = index
    title = headings.dropFirst(index).first ?? ""
    heading = PlainWords(title)
    cells = lines.map { $0[index] }
    filled = cells.filter { !BankAmount.isBlank($0) }
    distinct = Set(filled)
    dateCount = filled.count(where: distinct.filter(DateFormat.looksLikeDate).contains)
    // Any mark will do to tell numbers from words.
    let mark = AmountFormat(filled, options: ImportOptions()).mark ?? .point
    let format = AmountFormat([], options: ImportOptions(decimalMark: mark))
    let written = cells.map { cell -> BankAmount? in
      guard cell.utf8.count <= Self.longestAmount else { return nil }
      return try? BankAmount(cell, format: format)
    }
    amounts = written.map { $0?.amount }
    namesBothSides = Set(written.compactMap { $0?.isOutgoing }).count == 2
  }

  func isNamed(_ words: WordPattern) -> Bool { words.occurs(in: heading) }
  func isBeside(_ other: ColumnProfile) -> Bool { abs(index - other.index) == 1 }

  var isFull: Bool { filled.count.isAtLeast(percent: 80, of: cells.count) }
  var holdsDates: Bool { dateCount.isAtLeast(percent: 50, of: filled.count) }
  /// A spreadsheet's dates are numbers too.
  var holdsNumbers: Bool {
    let numberCount = amounts.count { $0 != nil }
    return numberCount.isAtLeast(percent: 70, of: filled.count)
  }
  var hasNegatives: Bool { amounts.contains { ($0 ?? .zero) < .zero } }
  var hasBothSigns: Bool { hasNegatives && amounts.contains { ($0 ?? .zero) > .zero } }
  /// The lines on which it has an amount other than zero.
  var movements: [Int] { amounts.indices.filter { (amounts[$0] ?? .zero) != .zero } }
  var movementCount: Int { movements.count }
  var holdsCurrencies: Bool {
    !filled.isEmpty && distinct.allSatisfy { Currency.of(cell: $0) != nil }
  }

  /// Bare digits may as well number something.
  var looksLikeMoney: Bool { holdsNumbers && filled.contains { !$0.allSatisfy(\.isNumber) } }

  /// Not account numbers or references.
  var holdsWords: Bool {
    let withWords = filled.count { !Merchant.words(in: $0).isEmpty }
    return withWords.isAtLeast(percent: 50, of: filled.count)
  }

  /// How many different things its words say.
  var variety: Int { Set(distinct.map(Merchant.words)).subtracting([[]]).count }

  /// How much they say in all. A column of codes has variety too, but few letters.
  var substance: Int {
    Set(distinct.map(Merchant.words)).map { min(20, $0.joined().count) }.reduce(0, +)
  }
}

extension Int {
  /// For counts of lines. A count of none is never enough.
  func isAtLeast(percent: Int, of total: Int) -> Bool { self > 0 && self * 100 >= total * percent }
}
