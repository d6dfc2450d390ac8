import API
import Imports

extension BankTable {
  func preview() throws -> TablePreview {
    var entries = entries
    let lastShown = Table.previewLength - 1
    // The first row that the user may have to judge is shown wherever it stands.
    if let place = entries.firstIndex(where: { $0.row.line.number == answers.firstLine }) {
      entries.insert(entries.remove(at: place), at: min(place, lastShown))
    }
    let shown = entries.isEmpty ? nil : entries.map(\.row)
    var preview = try table.preview(of: shown, keepsText: false)
    preview.questions.removeAll { $0 != .encoding }
    preview.questions += questions.compactMap(\.question)
    preview.questions += lesserQuestions
    if answers.firstLine != nil { preview.doubts = answers.listed }
    let isSettled = !preview.questions.contains(.sign)
    if !isSettled { preview.reading.sign = nil }
    for (index, (_, entry)) in entries.prefix(preview.lines.count).enumerated() {
      if case .unreadable(let problem) = entry { preview.lines[index].problem = problem }
      preview.lines[index].verdict =
        switch entry {
        case .payment: isSettled ? .payment : nil
        case .moneyIn: isSettled ? .moneyIn : nil
        case .notBooked: .notBooked
        case .unreadable(let problem): problem.question == nil ? .unreadable : nil
        }
    }
    return preview
  }

  /// Only the preview asks these. Without an answer, a scan takes the likelier sign, and reports
  /// what the others concern.
  private var lesserQuestions: [TablePreview.Question] {
    var questions: [TablePreview.Question] = []
    let areMostUnread = entries.count(where: \.entry.isUnreadable) * 2 > entries.count
    if areMostUnread, table.options.columns == nil { questions.append(.columns) }
    if isSignOnlyLikely { questions.append(.sign) }
    if !answers.areComplete { questions.append(.otherStates) }
    if table.grid.addedYear?.isAssumed == true { questions.append(.year) }
    return questions
  }
}

extension BankTable.Entry {
  /// Not just waiting for an answer.
  fileprivate var isUnreadable: Bool {
    if case .unreadable(let problem) = self { problem.question == nil } else { false }
  }
}
