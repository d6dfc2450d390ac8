import Money

/// Tells the money that goes back because it should not have come in.
struct Reversals {
  private let amountsByWords: [PlainWords: Set<Amount>]

  init(among bookings: [Booking]) {
    amountsByWords = Dictionary(grouping: bookings, by: \.words).mapValues { Set($0.map(\.amount)) }
  }

  func contains(outgoing booking: Booking) -> Bool {
    let words = booking.words
    let isMirrored = amountsByWords[words]?.contains(.zero - booking.amount) ?? false
    let isTakenBack = BankWords.reversal.occurs(in: words) || (isMirrored && words.meanMoneyIn)
    // The fee for one is a payment.
    return isTakenBack && !BankWords.fee.occurs(in: words)
  }
}
