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
    let word = String(cell.reversed().drop { $0 == "." }.prefix(while: \.isLetter).reversed())
    isOutgoing = BankWords.isOutgoing[word.lowercased()]
    hasPlusSign = cell.contains("+")
    var number = cell
    if isOutgoing != nil {
      if number.last == "." { number.removeLast() }
      number.removeLast(word.count)
    }
    price = try WrittenPrice(number, column: "amount", format: format)
  }

  static func isBlank(_ cell: String) -> Bool { cell.allSatisfy("-–—".contains) }
}
