/// Puts together a text that its writer did not quote, though it has the separator in it. The other
/// rows show where the dates and amounts belong.
struct SplitTexts {
  private static let mostExtraCells = 5

  /// For each column, the share of the usual rows that have a value in it.
  private let valueShares: [Double]

  /// `rows` are those of one table. Nil unless some are wider than most.
  init?(among rows: [Record]) {
    let byWidth = Dictionary(grouping: rows.prefix(200), by: \.cells.count)
    guard
      let (width, usual) = byWidth.max(by: { ($0.value.count, $1.key) < ($1.value.count, $0.key) }),
      usual.count > 1, width <= 100, rows.contains(where: { $0.cells.count > width })
    else { return nil }
    valueShares = (0..<width).map { column in
      Double(usual.count { $0.cells[column].looksLikeValue }) / Double(usual.count)
    }
  }

  func mended(_ cells: [String]) -> [String] {
    let extra = cells.count - valueShares.count
    guard (1...Self.mostExtraCells).contains(extra) else { return cells }
    let isValue = cells.map(\.looksLikeValue)
    // A blank or a number may be a column of its own, or half of an amount.
    let texts = valueShares.indices.map { $0...$0 + extra }.filter { text in
      text.allSatisfy { !isValue[$0] && !cells[$0].isEmpty }
    }
    let trials = texts.map { text in
      (text: text, misfit: misfit(isValue[...text.lowerBound] + isValue[(text.upperBound + 1)...]))
    }
    // A row that fits in no way is not one of the table's.
    guard let (text, least) = trials.min(by: { $0.misfit < $1.misfit }), least.worst < 1,
      least.sum + 0.5 < misfit(isValue[...]).sum
    else { return cells }
    var mended = cells
    mended.replaceSubrange(text, with: [cells[text].joined(separator: " ")])
    return mended
  }

  private func misfit(_ isValue: ArraySlice<Bool>) -> (sum: Double, worst: Double) {
    let byColumn = zip(isValue, valueShares).map { $0 ? 1 - $1 : $1 }
    return (byColumn.reduce(0, +), byColumn.max() ?? 0)
  }
}
