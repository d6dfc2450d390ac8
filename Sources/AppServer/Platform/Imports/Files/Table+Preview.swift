import API
import Markup
import Money
import Runtime

extension Table {
  public static let previewLength = 6

  /// The first rows as they are understood, what was assumed for that, and what is still in doubt.
  /// Unless it `keepsText`, a Western guess of the encoding is only shown, if the user has never
  /// chosen another.
  public func preview(of shown: [Row]? = nil, keepsText: Bool = true) throws -> TablePreview {
    let dates = dateFormat()
    let amounts = amountFormat()
    let contents = Set(roles.compactMap { $0?.content })
    let lines = (shown ?? rows).prefix(Self.previewLength).map { row in
      TablePreview.Line(
        cells: roles.enumerated().map { index, role in
          let cell = row.line[index].clipped(to: 200)
          return switch role?.content {
          case .date: (try? dates.read(cell, column: ""))?.description ?? cell
          case .number, .money: amounts.rewritten(cell) ?? cell
          case .text, nil: cell
          }
        }
      )
    }
    let guess = try Spellings(of: file)
    let spellings = guess?.choices(remembered: options.encoding, imported: importedSigns) ?? []
    var questions: [TablePreview.Question] = []
    let isOnlyShown = !keepsText && guess?.isWestern == true && options.encoding == nil
    if !spellings.isEmpty, !isOnlyShown { questions.append(.encoding) }
    if !missing.isEmpty { questions.append(.columns) }
    if dates.isInDoubt { questions.append(.dateOrder) }
    if amounts.isInDoubt { questions.append(.decimalMark) }
    let reading = ImportOptions(
      decimalMark: amounts.mark,
      dateOrder: dates.order,
      encoding: file.isZip ? nil : try file.encoding().name,
      columns: roles.map { $0?.role ?? "-" },
      sign: options.sign,
      scale: contents.contains(.money) ? options.scale ?? .units : nil,
      otherStates: options.otherStates,
      year: grid.addedYear?.year,
      payments: options.payments,
      notPayments: options.notPayments
    )
    return TablePreview(
      columns: roles.enumerated().map { index, role in
        let heading = grid.headings.dropFirst(index).first ?? ""
        return TablePreview.Column(heading: heading.clipped(to: 100), role: role?.role)
      },
      roles: offered.map(\.role),
      missingRoles: missing.map(\.role),
      lines: lines,
      lineCount: (shown ?? rows).count,
      reading: reading,
      isRemembered: isRemembered,
      questions: questions,
      spellings: spellings.isEmpty ? nil : spellings
    )
  }

  /// Those outside ASCII in the columns that are read. A column that is left out may be so because
  /// its heading is garbled, and while one is missing, any may come to be read.
  private var importedSigns: Set<Unicode.Scalar> {
    // A cell has lost its no-break spaces, which are letters in other encodings.
    var signs: Set<Unicode.Scalar> = ["\u{a0}"]
    func note(_ text: String) { signs.formUnion(text.unicodeScalars.lazy.filter { !$0.isASCII }) }
    for (heading, role) in zip(grid.headings, roles) where role == nil { note(heading) }
    for column in roles.indices where roles[column] != nil || !missing.isEmpty {
      for row in rows { note(row.line[column]) }
    }
    return signs
  }
}

extension Problem {
  /// A file can be read in several ways. The `detail` ends with the name of the option that settles
  /// it.
  public static func asking(
    _ question: TablePreview.Question,
    _ reason: ProblemReason,
    detail: String? = nil
  ) -> Problem {
    let sentence = detail ?? String(reason.english.dropLast(".".count))
    return .unreadable(reason, detail: "\(sentence) (\(question.rawValue)).")
  }

  public var question: TablePreview.Question? {
    TablePreview.Question.knownCases.first { detail.hasSuffix("(\($0.rawValue)).") }
  }
}
