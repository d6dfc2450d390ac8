import API
import Imports
import Localization

extension Statement {
  mutating func readTable(_ file: ImportFile) throws {
    let bank = try BankTable(file, homeCurrency: homeCurrency)
    try expect(rows: bank.table.rows.count)
    // The rows that are not in doubt would give a wrong picture without the others.
    if let question = bank.questions.first { throw question }
    if bank.table.options.sign == .positive { assumptions.insert(.positivePayments) }
    if bank.table.grid.addedYear?.isAssumed == true { assumptions.insert(.recentDates) }
    for (row, entry) in bank.entries {
      switch entry {
      case .payment(let amount, let currency, let date, let text):
        add(amount, currency, on: date, to: text)
      case .unreadable(let problem): skip(.line(row.line.number), label: row.payeeText, problem)
      case .moneyIn, .notBooked: break
      }
    }
    for line in bank.table.grid.otherTables {
      skip(.line(line), .unreadable(.secondTable))
    }
  }
}
