/// Why an amount in an e-mail is taken for what was paid, the surest first.
enum TotalEvidence: Comparable {
  case paid, orderTotal, total
  /// A sentence or a field says so, as in a card's alert.
  case stated
  /// It stands beside the card that paid it.
  case card
  /// The e-mail has no other.
  case alone

  /// Nil where its words say nothing, or that it is something else.
  init?(of price: MailPrice) {
    let label = TotalWords.withoutRemarks(price.label)
    if TotalWords.paid.occurs(in: label), !TotalWords.endsAsPart.occurs(in: label) {
      self = .paid
    } else if Self.isOtherAmount(price) {
      return nil
    } else if TotalWords.due.occurs(in: label) {
      // A bill that is settled has nothing due.
      guard !price.isZero else { return nil }
      self = .orderTotal
    } else if TotalWords.orderTotal.occurs(in: label) {
      self = .orderTotal
    } else if TotalWords.total.occurs(in: label) {
      self = .total
    } else if TotalWords.amount.occurs(in: label) {
      self = .stated
    } else if price.unit.isEmpty {
      return nil
    } else if TotalWords.paying.occurs(in: label) {
      self = .stated
    } else if TotalWords.paidAfterwards.occurs(in: PlainWords(price.ending)) {
      self = .stated
    } else if TotalWords.card.occurs(in: label) {
      self = .card
    } else {
      return nil
    }
  }

  /// A part of the total, a limit, or a charge that is still to come.
  static func isOtherAmount(_ price: MailPrice) -> Bool {
    let label = TotalWords.withoutRemarks(price.label)
    if TotalWords.endsAsPart.occurs(in: label) { return true }
    let isField = TotalWords.endsAsField.occurs(in: label)
    return !isField && TotalWords.supposing.occurs(in: label)
  }

  /// Such a total speaks for itself. The others need an e-mail that tells of a payment.
  var isLabelled: Bool { self <= .total }
}
