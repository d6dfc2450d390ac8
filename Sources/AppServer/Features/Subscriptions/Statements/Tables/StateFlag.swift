/// A column whose heading is a state, and whose cells say yes or no to it.
enum StateFlag {
  case booked, notBooked

  private static let ofNotBooked = [BankWords.pendingTitle, BankWords.notBooked, Headings.refusal]
  /// These come after the booking.
  private static let laterSteps = WordPattern("billed|abgerechnet|reconciled")

  init?(heading: String) {
    let words = PlainWords(heading)
    if Self.ofNotBooked.contains(where: { $0.occurs(in: words) }) {
      self = .notBooked
    } else if BankWords.booked.occurs(in: words), !Self.laterSteps.occurs(in: words) {
      self = .booked
    } else {
      return nil
    }
  }
}
