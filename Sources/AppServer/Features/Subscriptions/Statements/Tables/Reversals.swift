import Money

/// Tells the money that goes back because it should not have come in.
struct Reversals {
  private let amountsByWords: [PlainWords: Set<Amount>]

  init(among bookings: [Booking]) {
    amountsByWords = Dictionary(grouping: bookings, by: \.words).mapValues { Set($0.map(\.amount)) }
  }

  func contains(outgoing booking: Booking) -> Bool {
    // The fee for one is a payment.
    guard !BankWords.fee.occurs(in: booking.words) else { return false }
    if BankWords.reversal.occurs(in: booking.words) { return true }
    let isMirrored = amountsByWords[booking.words]?.contains(.zero - booking.amount) ?? false
    return isMirrored && booking.words.meanMoneyIn
  }
}
