import API

extension ProblemReason {
  static let amountMissing = Self("amount-missing", "The amount is missing.")
  static let categoryNameTaken = Self(
    "category-name-taken",
    "There is already a category of this name."
  )
  static let debitAndCredit = Self("debit-and-credit", "The row has both a debit and a credit.")
  static let directionUnknown = Self(
    "direction-unknown",
    "Nothing shows whether this money came in or went out."
  )
  static let invalidCardDigits = Self(
    "invalid-card-digits",
    "Enter only the card's last four digits."
  )
  static let invalidColor = Self("invalid-color", "Write the colour like #1f77b4.")
  static let invalidNoticeUnit = Self("invalid-notice-unit", "Choose days, weeks, months or years.")
  static let longerThanAYear = Self("longer-than-a-year", "Choose a year at most.")
  static let memberRepeated = Self("member-repeated", "Choose each friend once, and not the owner.")
  static let membersNotFriends = Self(
    "members-not-friends",
    "Choose only your friends and housemates."
  )
  static let noSuchMessage = Self("no-such-message", "There is no such message.")
  static let noSuchSubscription = Self("no-such-subscription", "There is no such subscription.")
  static let notCamt = Self("not-camt", "The XML file is not a CAMT.053 statement.")
  static let notMail = Self("not-mail", "The file is not an e-mail.")
  static let ofxCutShort = Self("ofx-cut-short", "The OFX file is cut short.")
  static let ownerCannotLeave = Self(
    "owner-cannot-leave",
    "The owner cannot leave. End or delete the subscription."
  )
  static let pdfStatement = Self(
    "pdf-statement",
    "A PDF cannot be read. Download the statement as CSV, OFX or CAMT.053."
  )
  static let priceChangesOnOneDay = Self(
    "price-changes-on-one-day",
    "Each price change needs a different date."
  )
  static let mailTooComplex = Self(
    "mail-too-complex",
    "An e-mail has too many parts or header lines to be read."
  )
  static let receiptOfIncome = Self("receipt-of-income", "It tells of money received.")
  static let receiptOfNotice = Self(
    "receipt-of-notice",
    "It is a reminder, an offer or a statement, and tells of no payment."
  )
  static let receiptOfRefund = Self(
    "receipt-of-refund",
    "It tells of a refund, a cancellation or a failed payment."
  )
  static let receiptOfZero = Self("receipt-of-zero", "Its total is zero.")
  static let receiptWithoutDate = Self("receipt-without-date", "It has no date.")
  static let receiptWithoutTotal = Self("receipt-without-total", "No total was found in it.")
  static let secondTable = Self(
    "second-table",
    "Another table starts here. Save it as a file of its own."
  )
  static let subscriptionOwnerOnly = Self(
    "subscription-owner-only",
    "Only the owner can change this subscription."
  )
  static let unclearScale = Self(
    "unclear-scale",
    "No amount has decimals. Say whether they are whole units or cents."
  )
  static let mayNotBeBooked = Self(
    "may-not-be-booked",
    "The row lacks a date or a balance that the others have, and may not be booked."
  )
  static let contradictsBalance = Self(
    "contradicts-balance",
    "The balance moves the other way than the row says."
  )
  static let mayBeScheduled = Self("may-be-scheduled", "The row's date is still to come.")
  static let mayBeCopy = Self("may-be-copy", "The row repeats another, even in its reference.")
  static let mayBeOwnTransfer = Self(
    "may-be-own-transfer",
    "The same money came in on another of the file's accounts."
  )
  static func mayBeReversal(text: some Parameter) -> Self {
    Self("may-be-reversal", "\"{text}\" may take back money that came in.", ["text": text])
  }
  static func mayBeMoneyIn(text: some Parameter) -> Self {
    Self(
      "may-be-money-in",
      "The amounts have no signs, and \"{text}\" may be money that came in.",
      ["text": text]
    )
  }
  static func mayBeSum(text: some Parameter) -> Self {
    Self("may-be-sum", "\"{text}\" may be a balance or a sum.", ["text": text])
  }
  static func unclearState(text: some Parameter) -> Self {
    Self("unclear-state", "\"{text}\" may mean that the money has not moved.", ["text": text])
  }
  static let unclearSign = Self(
    "unclear-sign",
    "Nothing shows which way the money went. Say which amounts are payments."
  )
  static let unknownCamtDirection = Self(
    "unknown-camt-direction",
    "CdtDbtInd is neither DBIT nor CRDT."
  )

  static func amountInOtherCurrency(currency: some Parameter) -> Self {
    Self(
      "amount-in-other-currency",
      "The amount is not in {currency}, as its row says.",
      ["currency": currency]
    )
  }

  static func noStatementInArchive(endings: some Parameter) -> Self {
    Self("no-statement-in-archive", "The ZIP file holds no {endings} file.", ["endings": endings])
  }

  static func notACurrencyCode(text: some Parameter) -> Self {
    Self(
      "not-a-currency-code",
      "The currency \"{text}\" is not a code such as EUR.",
      ["text": text]
    )
  }

  static func sharedCurrencySymbol(symbol: some Parameter) -> Self {
    Self(
      "shared-currency-symbol",
      "Several currencies are written \"{symbol}\". Say which one the file uses.",
      ["symbol": symbol]
    )
  }

  static func statementTooLong(limit: Int) -> Self {
    Self(
      "statement-too-long",
      "A statement may have {limit} rows at most. Split the file.",
      ["limit": limit]
    )
  }

  static func tooManyCategories(limit: Int) -> Self {
    Self("too-many-categories", "You can have {limit} categories at most.", ["limit": limit])
  }

  static func tooManyPastCharges(limit: Int) -> Self {
    Self("too-many-past-charges", "This may cover {limit} charges at most.", ["limit": limit])
  }

  static func tooManySubscriptions(limit: Int) -> Self {
    Self("too-many-subscriptions", "You can have {limit} subscriptions at most.", ["limit": limit])
  }

  static func unreadablePaymentCycle(text: some Parameter) -> Self {
    Self(
      "unreadable-payment-cycle",
      "The Payment Cycle \"{text}\" is not like Monthly or Every 3 Months.",
      ["text": text]
    )
  }
}
