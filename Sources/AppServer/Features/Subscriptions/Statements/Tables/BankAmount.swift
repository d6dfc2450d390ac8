import API
import Imports
import Money

/// An amount in a bank's table, which may have a word such as `CR` or `S` beside it in place of a
/// sign.
struct BankAmount {
  let price: WrittenPrice
  let isOutgoing: Bool?
  let hasPlusSign: Bool

  var amount: Amount { price.amount }
  /// Negative where its word says that it is a debit.
  var signedAmount: Amount { isOutgoing == true ? .zero - amount : amount }

  /// Nil for a cell that is blank, or holds a dash for that.
  init?(_ cell: String, format: AmountFormat) throws {
    guard !Self.isBlank(cell) else { return nil }
    let before = cell.prefix(while: \.isLetter)
    let withoutDot = cell.dropLast(cell.hasSuffix(".") ? 1 : 0)
    let after = withoutDot.reversed().prefix(while: \.isLetter).reversed()
    var number = cell[...]
    if let word = BankWords.isOutgoing[String(after).lowercased()] {
      isOutgoing = word
      number = withoutDot.dropLast(after.count)
    } else if before.count > 1, let word = BankWords.isOutgoing[before.lowercased()] {
      // One letter in front belongs to a currency, as in C$.
      isOutgoing = word
      number = cell.dropFirst(before.count)
    } else {
      isOutgoing = nil
    }
    // Not that of a spreadsheet's 1.299E+01.
    hasPlusSign = cell.contains("+") && !cell.uppercased().contains("E+")
    price = try WrittenPrice(String(number), column: "amount", format: format)
  }

  static func isBlank(_ cell: String) -> Bool { cell.allSatisfy("-–—".contains) }
}
