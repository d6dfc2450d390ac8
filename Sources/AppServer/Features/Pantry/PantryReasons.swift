import API

extension ProblemReason {
  static let addressRedirects = Self(
    "address-redirects",
    "This address redirects. Enter the one that it leads to."
  )
  static let barcodeLength = Self(
    "barcode-length",
    "A barcode has 8, 12, 13 or 14 digits, or is a GS1 code."
  )
  static let damagedGs1Code = Self("damaged-gs1-code", "This GS1 code is incomplete or damaged.")
  static let grocyKeyRefused = Self("grocy-key-refused", "Grocy does not accept the API key.")
  static let grocyNameMissing = Self("grocy-name-missing", "Grocy gave no product's name for it.")
  static let grocyUnreachable = Self("grocy-unreachable", "Grocy cannot be reached.")
  static let idInUse = Self("id-in-use", "This id is already in use.")
  static let lastPantry = Self("last-pantry", "A household needs at least one pantry.")
  static let nameTaken = Self("name-taken", "This name is in use.")
  static let noSuchArchiveLine = Self(
    "no-such-archive-line",
    "There is no such line in the archive."
  )
  static let noSuchPantry = Self("no-such-pantry", "There is no such pantry.")
  static let noSuchShopping = Self("no-such-shopping", "There is no such shopping.")
  static let notGrocyAddress = Self("not-grocy-address", "Enter the address of a Grocy instance.")
  static let notGrocyStock = Self(
    "not-grocy-stock",
    "This is not what Grocy answers at /api/stock."
  )
  static let nothingToMerge = Self(
    "nothing-to-merge",
    "There is no other entry that this one can be added to."
  )
  static let productNameTaken = Self(
    "product-name-taken",
    "There is already a product of this name."
  )
  static let rowWithoutName = Self("row-without-name", "The row has no name.")
  static let sameCategory = Self("same-category", "Choose another category.")
  static let samePantry = Self("same-pantry", "Choose another pantry.")
  static let shopOwnBarcode = Self(
    "shop-own-barcode",
    "This barcode is one shop's own, and cannot be shared."
  )
  static let stillInStock = Self("still-in-stock", "There is still some of it in stock.")
  static let unknownPantry = Self("unknown-pantry", "Choose one of the household's pantries.")
  static let usedUp = Self("used-up", "None of it is left.")
  static let wrongCheckDigit = Self(
    "wrong-check-digit",
    "The check digit is wrong. Check the code again."
  )

  static func grocyStatus(status: Int, path: some Parameter) -> Self {
    Self(
      "grocy-status",
      "Grocy answered {status} at /api/{path}.",
      ["status": status, "path": path]
    )
  }

  static func holdsItems(number: Int) -> Self {
    Self(
      "holds-items",
      "It still holds items ({number}). Move or delete them first.",
      ["number": number]
    )
  }

  static func notEnoughLeft(quantity: some Parameter) -> Self {
    Self("not-enough-left", "Only {quantity} is left.", ["quantity": quantity])
  }

  static func tooManyHouseholdCategories(limit: Int) -> Self {
    Self(
      "too-many-household-categories",
      "A household may have {limit} categories at most.",
      ["limit": limit]
    )
  }

  static func tooManyItems(limit: Int) -> Self {
    Self("too-many-items", "A household may have {limit} items at most.", ["limit": limit])
  }

  static func tooManyListEntries(limit: Int) -> Self {
    Self(
      "too-many-list-entries",
      "A household may have {limit} entries on its list at most.",
      ["limit": limit]
    )
  }

  static func tooManyPantries(limit: Int) -> Self {
    Self("too-many-pantries", "A household may have {limit} pantries at most.", ["limit": limit])
  }

  static func unreadableDate(text: some Parameter) -> Self {
    Self("unreadable-date", "Its date \"{text}\" cannot be read.", ["text": text])
  }
}
