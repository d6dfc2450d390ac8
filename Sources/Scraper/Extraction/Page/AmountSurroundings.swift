import Markup

/// Finds the words that belong to an amount.
extension VisibleAmounts {
  struct Surroundings {
    let line: Range<Int>
    /// The end of the last title before the amount, or the start of the page.
    let titleEnd: Int
    /// The amounts beside it on its line.
    var previous: VisibleAmount?
    var next: VisibleAmount?
    /// Its label, on its line or just above.
    var before: Bytes = []
    var after: Bytes = []
    /// The words under an amount that stands alone.
    var caption: Bytes = []
  }

  func surroundings(of index: Int, in amounts: [VisibleAmount]) -> Surroundings {
    let own = amounts[index]
    let earlier = amounts[..<index].last
    let later = amounts[(index + 1)...].first
    let line = line(round: own.range)
    let titleEnds = layout.titles.map(\.textRange.upperBound)
    let titleEnd = titleEnds.filter { $0 <= own.range.lowerBound }.max() ?? 0
    var found = Surroundings(line: line, titleEnd: titleEnd)

    var start = max(line.lowerBound, titleEnd)
    if let earlier, earlier.range.upperBound > line.lowerBound {
      found.previous = earlier
      start = max(start, border(from: earlier, to: own).start)
    }
    var end = line.upperBound
    if let later, later.range.lowerBound < line.upperBound {
      found.next = later
      end = border(from: own, to: later).end
    }
    found.before = text[start..<own.range.lowerBound].trimmed
    found.after = text[own.range.upperBound..<end].trimmed

    guard found.previous == nil else { return found }
    if found.before.isEmpty {
      let limit = max(titleEnd, earlier?.range.upperBound ?? 0)
      found.before = heading(above: line, of: own, after: limit)
    }
    if found.after.isEmpty, found.next == nil {
      found.caption = caption(below: line, of: own, before: later?.range.lowerBound ?? .max)
    }
    return found
  }

  private func line(round range: Range<Int>) -> Range<Int> {
    var before = text[..<range.lowerBound].suffix(200)
    if let lineFeed = before.lastIndex(of: .lineFeed) { before = before[(lineFeed + 1)...] }
    let after = text[range.upperBound...].prefix(200).firstLine
    return before.startIndex..<after.endIndex
  }

  /// Shares out the words between two amounts on one line: those of the first reach to `end`, and
  /// those of the second begin at `start`. Neither gets the words inside the other's element.
  private func border(
    from first: VisibleAmount,
    to second: VisibleAmount
  ) -> (end: Int, start: Int) {
    let firstBox = first.element.lineage.prefix { !$0.contains(second.element) }.last
    let secondBox = second.element.lineage.prefix { !$0.contains(first.element) }.last
    func between(_ position: Int) -> Int {
      min(max(position, first.range.upperBound), second.range.lowerBound)
    }
    return (
      end: between(secondBox?.textRange.lowerBound ?? .max),
      start: between(firstBox?.textRange.upperBound ?? 0)
    )
  }

  /// The label in the cell or the line before, when it and the amount have a box to themselves.
  private func heading(
    above line: Range<Int>,
    of amount: VisibleAmount,
    after limit: Int
  ) -> Bytes {
    guard line.lowerBound > 1 else { return [] }
    let lineFeed = line.lowerBound - 1
    let above = self.line(round: lineFeed..<lineFeed)
    guard above.lowerBound >= limit, (2...50).contains(above.count) else { return [] }
    let label = layout.document.element(at: above.upperBound - 1)
    let box = label.commonAncestor(with: amount.element)
    let haveOwnBox = box.textRange.count <= above.count + line.count + 6
    let isPair = haveOwnBox || text[above].ends(with: ":") || label.tag == .dt
    return isPair ? text[above].trimmed : []
  }

  /// The few words on the line after, such as "per month", when they and the amount have a box to
  /// themselves.
  private func caption(
    below line: Range<Int>,
    of amount: VisibleAmount,
    before limit: Int
  ) -> Bytes {
    let words = text[line.upperBound...].dropFirst().prefix(20).firstLine
    guard (2..<20).contains(words.count), words.endIndex <= limit else { return [] }
    let box = layout.document.element(at: words.startIndex).commonAncestor(with: amount.element)
    return box.textRange.count <= words.count + line.count + 6 ? words : []
  }
}
