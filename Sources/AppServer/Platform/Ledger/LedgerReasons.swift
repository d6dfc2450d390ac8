import API

extension ProblemReason {
  static let alreadyFriends = Self("already-friends", "You are friends already.")
  static let alreadySimplest = Self(
    "already-simplest",
    "These debts cannot be settled with fewer repayments."
  )
  static let askedByThem = Self(
    "asked-by-them",
    "They have asked you already. Accept their request."
  )
  static let askedByYou = Self("asked-by-you", "You have asked them already.")
  static let emailUnverified = Self(
    "email-unverified",
    "Confirm your own address first, with the link that was mailed to you."
  )
  static let entryOfUnknownPeople = Self(
    "entry-of-unknown-people",
    "Each ledger entry must be between two of the file's people."
  )
  static let guestNameTaken = Self("guest-name-taken", "You have a guest of this name already.")
  static let noSuchCost = Self("no-such-cost", "There is no such cost.")
  static let noSuchFriend = Self("no-such-friend", "There is no such friend.")
  static let noSuchGuest = Self("no-such-guest", "There is no such guest.")
  static let noSuchRequest = Self("no-such-request", "There is no such request.")
  static let onlyPayerShares = Self(
    "only-payer-shares",
    "Give a part to someone other than the payer."
  )
  static let otherSideOnly = Self("other-side-only", "Only the other side can delete this entry.")
  static let ownEmail = Self("own-email", "That is your own address.")
  static let ownRequest = Self("own-request", "Only the person you asked can accept.")
  static let shareOfPayersStranger = Self(
    "share-of-payers-stranger",
    "Choose only the payer's own friends and housemates, and your guests."
  )
  static let shareOfStranger = Self(
    "share-of-stranger",
    "Choose only yourself, your friends, your housemates and your guests."
  )
  static let unknownPayer = Self(
    "unknown-payer",
    "The payer must be you, a friend, a housemate or a guest."
  )

  static func moreThanIsOpen(amount: some Parameter) -> Self {
    Self("more-than-is-open", "Enter at most the {amount} that is open.", ["amount": amount])
  }

  static func noOpenBalance(currency: some Parameter) -> Self {
    Self(
      "no-open-balance",
      "Choose a friend, or someone who has an open balance with you in {currency}.",
      ["currency": currency]
    )
  }

  static func openDebts(name: some Parameter) -> Self {
    Self("open-debts", "Settle the debts with {name} first.", ["name": name])
  }

  static func shareCount(maximum: some Parameter) -> Self {
    Self("share-count", "Choose from 1 to {maximum} people, each once.", ["maximum": maximum])
  }

  static func tooManyGuests(limit: Int) -> Self {
    Self("too-many-guests", "You can have {limit} guests at most.", ["limit": limit])
  }
}
