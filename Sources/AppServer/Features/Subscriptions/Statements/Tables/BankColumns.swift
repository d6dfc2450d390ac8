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

  /// Empty in a table without a header.
  func heading(of column: Int) -> String { grid.headings.dropFirst(column).first ?? "" }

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

}

extension Grid.Line {
  /// Some banks run their last text on over more cells than the header has.
  var bankFault: ProblemReason? { hasSurplusText ? nil : fault }
}
