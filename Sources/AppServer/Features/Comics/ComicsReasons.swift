import API

extension ProblemReason {
  static let catalogueEntry = Self("catalogue-entry", "This is the catalogue's. Correct it there.")
  static let cataloguesOff = Self(
    "catalogues-off",
    "This Magpie contacts no catalogue, because its operator has switched that off."
  )
  static let dayInFuture = Self("day-in-future", "Choose a day that is not in the future.")
  static let invalidRating = Self("invalid-rating", "Give from half a star to five stars.")
  static let issuesStillFetching = Self(
    "issues-still-fetching",
    "That series' issues have not come from the catalogue yet. Try again shortly."
  )
  static let komgaKeyRefused = Self("komga-key-refused", "Komga does not accept the API key.")
  static let komgaSecretChanged = Self(
    "komga-secret-changed",
    "This Magpie's secret key has changed. Connect Komga again."
  )
  static let komgaUnreachable = Self("komga-unreachable", "Komga cannot be reached.")
  static let listNameTaken = Self("list-name-taken", "You have a list of this name already.")
  static let metronSetByOperator = Self(
    "metron-set-by-operator",
    "This Magpie's Metron account is in its settings. Change it there."
  )
  static let metronTokenRefused = Self("metron-token-refused", "Metron does not accept this token.")
  static let noKomgaConnection = Self(
    "no-komga-connection",
    "There is no such connection to Komga."
  )
  static let noSuchCatalogue = Self("no-such-catalogue", "There is no such catalogue.")
  static let noSuchIssue = Self("no-such-issue", "There is no such issue.")
  static let noSuchReadingList = Self("no-such-reading-list", "There is no such reading list.")
  static let noSuchSeries = Self("no-such-series", "There is no such series.")
  static let notComicrackList = Self(
    "not-comicrack-list",
    "The file is not a ComicRack reading list, which starts with ReadingList."
  )
  static let notKomgaAddress = Self(
    "not-komga-address",
    "Enter Komga's own address, such as https://komga.example."
  )
  static let purchaseWithoutOwning = Self(
    "purchase-without-owning",
    "Only an issue that you own can have a price paid or a day of purchase."
  )
  static let seriesNotInCatalogue = Self(
    "series-not-in-catalogue",
    "Choose a series from the catalogue."
  )
  static let spacesOrAccents = Self("spaces-or-accents", "Use no spaces or accents.")
  static let unknownIssues = Self(
    "unknown-issues",
    "Choose issues from the catalogue, or your own."
  )

  static func notKomgaReply(status: Int) -> Self {
    Self(
      "not-komga-reply",
      "The address answered {status}, and not as Komga 1.20 or later does.",
      ["status": status]
    )
  }

  static func tooManyIssuesInList(limit: Int) -> Self {
    Self("too-many-issues-in-list", "A list may have {limit} issues at most.", ["limit": limit])
  }

  static func tooManyIssuesInSeries(limit: Int) -> Self {
    Self("too-many-issues-in-series", "A series may have {limit} issues at most.", ["limit": limit])
  }

  static func tooManySeries(limit: Int) -> Self {
    Self("too-many-series", "You can have {limit} series of your own at most.", ["limit": limit])
  }

  static func unreadableRating(text: some Parameter) -> Self {
    Self(
      "unreadable-rating",
      "The My Rating \"{text}\" is not from 0 to 5, in halves.",
      ["text": text]
    )
  }

  static func unreadableVolume(text: some Parameter) -> Self {
    Self(
      "unreadable-volume",
      "The Volume \"{text}\" is neither a year nor a volume's number.",
      ["text": text]
    )
  }

  static func yearOutOfRange(first: Int, last: Int) -> Self {
    Self(
      "year-out-of-range",
      "Choose a day in the years {first} to {last}.",
      ["first": first, "last": last]
    )
  }
}
