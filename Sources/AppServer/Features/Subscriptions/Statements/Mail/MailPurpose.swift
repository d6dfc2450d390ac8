import API

/// What an e-mail with an amount is about.
enum MailPurpose {
  case receipt, bill, shipment
  case income, refund, notice
  /// Nothing in it speaks of a payment.
  case unknown

  private static let mostSentences = 40
  private static let sentence = TextPattern(#"(?:[^.!?\n]|[.!?](?=\S))+"#)

  /// The subject may tell it in one word. The body needs a phrase, as it also has links and terms.
  init(subject written: String, opening: String, evidence: TotalEvidence?) {
    let subject = PlainWords(written)
    let sentences = Self.sentence.matches(in: String(opening.prefix(3000)))
      .prefix(Self.mostSentences)
      .map { PlainWords($0.capture) }
      .filter { !PurposeWords.condition.occurs(in: $0) }
    func says(_ words: WordPattern) -> Bool {
      ([subject] + sentences).contains(where: words.occurs)
    }

    let isSettled = evidence == .paid || PurposeWords.receiptSubject.occurs(in: subject)
    if says(PurposeWords.income) {
      self = .income
    } else if PurposeWords.undoneSubject.occurs(in: subject) || says(PurposeWords.undone) {
      self = .refund
    } else if isSettled {
      self = PurposeWords.shipmentSubject.occurs(in: subject) ? .shipment : .receipt
    } else if PurposeWords.noticeSubject.occurs(in: subject) || says(PurposeWords.notBought) {
      self = .notice
    } else if PurposeWords.shipmentSubject.occurs(in: subject) {
      self = .shipment
    } else if PurposeWords.billSubject.occurs(in: subject) {
      self = .bill
    } else if says(PurposeWords.bought) {
      self = .receipt
    } else if says(PurposeWords.upcoming) {
      self = .notice
    } else {
      self = evidence?.isLabelled == true ? .receipt : .unknown
    }
  }

  /// Nil for an e-mail whose total is a payment.
  var reasonToSkip: ProblemReason? {
    switch self {
    case .receipt, .bill, .shipment: nil
    case .income: .receiptOfIncome
    case .refund: .receiptOfRefund
    case .notice: .receiptOfNotice
    case .unknown: .receiptWithoutTotal
    }
  }
}
