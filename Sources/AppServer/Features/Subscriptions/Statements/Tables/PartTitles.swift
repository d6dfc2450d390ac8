import Imports

/// The titles of a table's parts, such as "Pending transactions". One stands alone in its line, and
/// holds until the next.
struct PartTitles {
  /// By the number of each line under one.
  private var titles: [Int: String] = [:]
  private var pendingTitles: Set<String> = []

  init(in grid: Grid) {
    let numbers = Set(grid.lines.map(\.number))
    func followsGap(_ line: Grid.Line) -> Bool {
      numbers.contains(line.number - 3) && numbers.contains(line.number - 2)
        && !numbers.contains(line.number - 1)
    }
    func title(_ line: Grid.Line) -> String? {
      if line.cells.dropFirst().allSatisfy(\.isEmpty) { return line[0] }
      // In another cell, a lone text mostly carries on the one above it.
      let texts = line.cells.filter { !$0.isEmpty }
      guard texts.count == 1 else { return nil }
      return Self.isPending(texts[0]) || followsGap(line) ? texts[0] : nil
    }
    // Above a table of one part, it heads an empty list.
    guard grid.lines.dropLast().contains(where: { title($0) != nil }) else { return }
    var current = grid.preamble.last { !$0.isEmpty } ?? ""
    for line in grid.lines {
      current = title(line) ?? current
      titles[line.number] = current
    }
    pendingTitles = Set(titles.values).filter(Self.isPending)
  }

  subscript(line: Grid.Line) -> String { titles[line.number] ?? "" }

  func callPending(_ line: Grid.Line) -> Bool { pendingTitles.contains(self[line]) }

  private static func isPending(_ title: String) -> Bool {
    BankWords.pendingTitle.occurs(in: PlainWords(title))
  }
}
