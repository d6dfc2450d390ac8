import API
import Money

/// One line of a bank's table, before it is known which way its money went.
struct Booking {
  /// What sets a line apart from those of the other direction, beside its sign.
  enum Side: Hashable {
    case named(isOutgoing: Bool)
    /// A column or a word that says nothing by itself.
    case unnamed(String)
  }

  let date: Day
  let amount: Amount
  let hasPlusSign: Bool
  let currency: Currency?
  var side: Side?
  let balance: Amount?
  /// Those of all its cells.
  let words: PlainWords

  /// The word alone does not tell, because it is a petrol station's name too.
  func isTotal(of others: [Booking]) -> Bool {
    guard words.text.hasPrefix("total"), others.count > 1 else { return false }
    let amounts = others.map(\.amount)
    let onItsSide = others.filter { $0.side == side && ($0.amount < .zero) == (amount < .zero) }
    return [amounts, onItsSide.map(\.amount)].contains { $0.reduce(.zero, +) == amount }
  }
}
