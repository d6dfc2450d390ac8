import API

extension ProblemReason {
  static let addressRefused = Self(
    "address-refused",
    "This address is on a private network. Ask the administrator to allow it."
  )
  static let alreadyDecided = Self("already-decided", "This report has been decided already.")
  static let amazonPageWithoutProduct = Self(
    "amazon-page-without-product",
    """
    This is a page of Amazon that shows no single product. Open the product that you want, and \
    use its link.
    """
  )
  static let commaInTag = Self("comma-in-tag", "A tag must not hold commas.")
  static let commentOnPrivateProduct = Self(
    "comment-on-private-product",
    "Comments are public, and this product is private. Track it publicly first."
  )
  static let currencyKnown = Self(
    "currency-known",
    "This product's currency is already known. Report its price if that is wrong."
  )
  static let currencyNotNamed = Self(
    "currency-not-named",
    "The file does not name the currency of its prices. Import it again with a currency."
  )
  static let giftReserved = Self("gift-reserved", "Someone else has just reserved this gift.")
  static let invalidPercent = Self("invalid-percent", "Enter more than 0 and less than 100.")
  static let invalidProductCode = Self(
    "invalid-product-code",
    "Enter an ASIN, or a barcode of 8, 12, 13 or 14 digits with the right check digit."
  )
  static let invalidSelector = Self("invalid-selector", "That is no CSS selector.")
  static let invalidURL = Self("invalid-url", "That does not look like a link.")
  static let linkOfOtherProduct = Self("link-of-other-product", "This link is not that product's.")
  static let moreThanALink = Self(
    "more-than-a-link",
    """
    The line holds more than a link. For columns, start the file with a header such as: \
    url,target,tags
    """
  )
  static let neverWithThreshold = Self(
    "never-with-threshold",
    "The rule is never, but the row has a target or a percent. Clear one."
  )
  static let noPriceThisWay = Self("no-price-this-way", "Read this way, the page gives no price.")
  static let noSuchCheck = Self("no-such-check", "There is no such check.")
  static let noSuchComment = Self("no-such-comment", "There is no such comment.")
  static let noSuchComparison = Self("no-such-comparison", "There is no such comparison.")
  static let noSuchList = Self("no-such-list", "There is no such list.")
  static let noSuchOffer = Self("no-such-offer", "There is no such offer.")
  static let noSuchPurchase = Self("no-such-purchase", "There is no such purchase.")
  static let noSuchReport = Self("no-such-report", "There is no such report.")
  static let noSuchRetractedPrice = Self(
    "no-such-retracted-price",
    "There is no such retracted price."
  )
  static let noSuchSharedList = Self(
    "no-such-shared-list",
    "There is no such list; its link may have been revoked."
  )
  static let noSuchShop = Self("no-such-shop", "There is no such shop.")
  static let noSuchShopSelector = Self(
    "no-such-shop-selector",
    "There is no such selector of this shop."
  )
  static let noSuchTracking = Self("no-such-tracking", "There is no such tracking.")
  static let notAGift = Self(
    "not-a-gift",
    "Gifts can be reserved only on someone else's wish list."
  )
  static let notChangedetectionBackup = Self(
    "not-changedetection-backup",
    "The archive is not a changedetection.io backup, or it has no watches."
  )
  static let notProduct = Self(
    "not-product",
    """
    This page shows no single product. Use the product's own page, or point at its price with a \
    selector.
    """
  )
  static let notWishListLink = Self(
    "not-wish-list-link",
    "Send the link to a public wish list on Amazon."
  )
  static let nothingToUndo = Self(
    "nothing-to-undo",
    "There is no such change that can still be undone."
  )
  static let pageNotFound = Self(
    "page-not-found",
    "The shop says that this page does not exist. Check the link."
  )
  static let priceChanged = Self(
    "price-changed",
    "The page shows another price by now. Look again."
  )
  static let priceNotInHistory = Self(
    "price-not-in-history",
    "Choose prices from this product's history."
  )
  static let pricePaidRequired = Self(
    "price-paid-required",
    "Enter what you paid, because the product has no price."
  )
  static let pricebuddyLinkMissing = Self(
    "pricebuddy-link-missing",
    "It has no link. Ask PriceBuddy with include=urls."
  )
  static let returnBeforePurchase = Self(
    "return-before-purchase",
    "This must not be before the day of the purchase."
  )
  static let rowWithoutLink = Self("row-without-link", "The row has no link.")
  static let ruleNeededAgain = Self(
    "rule-needed-again",
    "Set the rule again, because its target would mean another price."
  )
  static let ruleWithoutThreshold = Self(
    "rule-without-threshold",
    "The rule needs a target or a percent. For any drop, make the rule always."
  )
  static let scopeForAdministrator = Self(
    "scope-for-administrator",
    "Only the administrator changes what others see."
  )
  static let searchLink = Self(
    "search-link",
    "This is a search. Open the product that you want, and use its link."
  )
  static let selectorRequired = Self("selector-required", "This needs a selector.")
  static let selectorUnmatched = Self("selector-unmatched", "The selector finds no price.")
  static let shopBusy = Self("shop-busy", "Many requests are waiting for this shop.")
  static let shopScopeWithoutMethod = Self(
    "shop-scope-without-method",
    "Only a report that changes how the page is read can apply to the whole shop."
  )
  static let sizeUnknown = Self(
    "size-unknown",
    "This needs a listing whose page or title gives its size."
  )
  static let targetAndPercent = Self(
    "target-and-percent",
    "The row has both a target and a percent. Keep one."
  )
  static let targetAsDefault = Self(
    "target-as-default",
    "A target belongs to one product, so it cannot be the default."
  )
  static let twoCurrencies = Self(
    "two-currencies",
    "The target and the currency column name different currencies."
  )
  static let twoRulesForOffer = Self("two-rules-for-offer", "Each kind of offer may have one rule.")
  static let unknownBarcode = Self(
    "unknown-barcode",
    "No product with this barcode is known. Look it up at shops first, or paste a link."
  )
  static let watchWithoutPrice = Self(
    "watch-without-price",
    "This watch follows a page's text, not a price. Add its link by hand if it is a product."
  )
  static let wishListNotRead = Self("wish-list-not-read", "The page of the wish list was not read.")
  static let wishListUnavailable = Self(
    "wish-list-unavailable",
    "The list is private or gone, or this is no wish list."
  )
  static let wrongPriceMissing = Self(
    "wrong-price-missing",
    "Choose the wrong price, or give a selector."
  )

  static func historyTooLong(limit: Int) -> Self {
    Self("history-too-long", "A history may have {limit} prices at most.", ["limit": limit])
  }

  static func keepaHistoryCutShort(kind: some Parameter) -> Self {
    Self("keepa-history-cut-short", "The price history csv[{kind}] is cut short.", ["kind": kind])
  }

  static func listOwnerOnly(owner: some Parameter) -> Self {
    Self("list-owner-only", "Only {owner} may change this list.", ["owner": owner])
  }

  static func listingCount(maximum: some Parameter) -> Self {
    Self("listing-count", "Choose from 2 to {maximum} different products.", ["maximum": maximum])
  }

  static func morePages(page: some Parameter, pages: some Parameter) -> Self {
    Self(
      "more-pages",
      "This is page {page} of {pages}. Import the other pages too.",
      ["page": page, "pages": pages]
    )
  }

  static func notAnAsin(text: some Parameter) -> Self {
    Self("not-an-asin", "\"{text}\" is not an ASIN.", ["text": text])
  }

  static func percentOrFraction(text: some Parameter) -> Self {
    Self(
      "percent-or-fraction",
      "The percent \"{text}\" may be a fraction. Write it with a % sign.",
      ["text": text]
    )
  }

  static func shopPaused(shop: some Parameter) -> Self {
    Self("shop-paused", "{shop} takes no requests at the moment. Try again later.", ["shop": shop])
  }

  static func tooManyProductsInList(limit: Int) -> Self {
    Self("too-many-products-in-list", "A list may have {limit} products at most.", ["limit": limit])
  }

  static func unclearCurrency(text: some Parameter) -> Self {
    Self(
      "unclear-currency",
      "The currency \"{text}\" is not clear. Use its code, such as USD.",
      ["text": text]
    )
  }

  static func unknownKeepaDomain(domain: some Parameter) -> Self {
    Self(
      "unknown-keepa-domain",
      "Keepa's domain {domain} is not a marketplace that Magpie knows.",
      ["domain": domain]
    )
  }

  static func unknownMarketplace(text: some Parameter) -> Self {
    Self(
      "unknown-marketplace",
      "\"{text}\" is none of Amazon's shops, such as amazon.de.",
      ["text": text]
    )
  }

  static func unknownRule(text: some Parameter) -> Self {
    Self(
      "unknown-rule",
      "The rule \"{text}\" is not always, never, target or percent.",
      ["text": text]
    )
  }

  static func unreadableKeepaTime(time: some Parameter) -> Self {
    Self("unreadable-keepa-time", "{time} is not one of Keepa's times.", ["time": time])
  }

  static func wishListOwnerOnly(owner: some Parameter) -> Self {
    Self("wish-list-owner-only", "Only {owner} may change this wish list.", ["owner": owner])
  }

  static func wishListTooLong(limit: Int) -> Self {
    Self("wish-list-too-long", "Only the first {limit} pages of a list are read.", ["limit": limit])
  }

  static func wrongCurrency(currency: some Parameter) -> Self {
    Self(
      "wrong-currency",
      "Use {currency}, the currency that the price is in.",
      ["currency": currency]
    )
  }
}
