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
  /// One of its cells is little more than a word such as "Credit".
  let hasWordForMoneyIn: Bool
}
