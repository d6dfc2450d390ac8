import API
import Imports

extension Table.Column {
  static let date = Self("date", holding: .date)
  static let payee = Self("payee")
  static let details = Self("details")
  static let amount = Self("amount", holding: .money)
  static let debit = Self("debit", holding: .money)
  static let credit = Self("credit", holding: .money)
  static let direction = Self("direction")
  static let balance = Self("balance", holding: .money)
  static let currency = Self("currency")
  static let status = Self("status")
}

extension [Table.Column] {
  static let ofBanks: Self =
    [.date, .payee, .details] + movements + [.direction, .balance, .currency, .status]
  static let movements: Self = [.amount, .debit, .credit]
}

extension Table {
  var hasTwoSides: Bool { has(.debit) || has(.credit) }

  var bookingRows: [Row] {
    let rows = rows.filter(\.isBooking)
    guard grid.headings.isEmpty else { return rows }
    // Without a header, a bank gives the balance as a first or last line that names nobody.
    let inner = rows.dropFirst().dropLast()
    guard !inner.isEmpty, inner.allSatisfy(\.hasWords) else { return rows }
    return rows.filter(\.hasWords)
  }

  func headings(of columns: [Column]) -> [String] {
    zip(grid.headings, roles).compactMap { heading, role in
      guard let role, columns.contains(role) else { return nil }
      return heading
    }
  }
}

extension Table.Row {
  /// Who was paid, as far as the row says.
  var payeeText: String {
    let details = cells(.details)
    let telling = details.first { !Merchant.words(in: $0).isEmpty }
    return Merchant.text(payee: self[.payee], details: telling ?? details.first)
  }

  fileprivate var hasWords: Bool { line.cells.contains { $0.count(where: \.isLetter) > 1 } }

  /// False for a line that only sums up, changes currency, or carries on a text.
  fileprivate var isBooking: Bool {
    let hasDate = DateFormat.looksLikeDate(self[.date] ?? "")
    let movements = [Table.Column].movements.compactMap { self[$0] }
    let hasAmount = movements.contains { $0.contains(where: \.isNumber) }
    guard hasDate || hasAmount || line.bankFault != nil else { return false }
    let payee = payeeText
    let texts = hasDate && !payee.isEmpty ? [payee] : line.cells
    let isSummary = texts.map(PlainWords.init).contains { words in
      BankWords.summary.occurs(in: words) || BankWords.conversion.occurs(in: words)
        || (!hasDate && words.text.hasPrefix("total"))
    }
    return !isSummary
  }
}

extension Grid.Line {
  /// Some banks run their last text on over more cells than the header has.
  var bankFault: ProblemReason? { hasSurplusText ? nil : fault }
}
