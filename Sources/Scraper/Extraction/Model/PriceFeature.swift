/// What can be said of one sighting of an amount: in the text, or in the page's data.
enum PriceFeature: UInt8, ModelFeature {
  // How it is written.
  case shownInTheText, hasACurrency, hasCents, isARoundNumber, inAForeignCurrency, emphasized,
    inLargeType, inSmallType
  case inAnElementNamedPrice, directlyNamedPrice, labelledAsAPrice, calledTheCurrentPrice,
    calledTheRegularPrice
  case includesTax, aStartingPrice, aloneOnItsLine, standsByItself, insideASentence,
    insideALongSentence
  case afterUnknownWords, afterUnknownWordsBesideAnother, inAButton, inATable, aLinkToAnotherPage

  // What it is for.
  case calledSomethingElse, struckOut, aFormerOrListPrice, aPricePerUnit, anInstalment,
    shippingOrItsThreshold, aSaving
  case beforeTax, onlyForMembersOrInBulk, aFeeOrAnAddOn, aUsedOffer, convertedFromAnotherCurrency,
    aCartTotal
  case onlyItsClassObjects, onlyItsNeighboursObject, aListPriceButTheOnlyOne, beforeTaxButTheOnlyOne
  case besideAnEmptyPriceBox
  case perUnitButTheOnlyOne, itsLineMentionsShipping, itsLineMentionsAnOffer,
    itsLineMentionsInstalments

  // Its neighbours.
  case besideAFormerPrice, theDearEndOfARange, aLowerPriceRightBesideIt, oneOfManyAlike,
    theFirstAfterTheTitle
  case theSecondAfterTheTitle, theOnlyWellPlacedAmount, wellPlaced, wellPlacedTwice,
    theNearestToTheBuyButton
  case theFirstAmountUnderTheTitle, elsewhereCalledASpecialOffer
  case elsewhereCalledAFormerPrice, farBelowAnotherWellPlacedAmount

  // Where it stands.
  case rightAtTheTitle, nearTheTitle, withinReachOfTheTitle, onTheTitlesScreen, farFromTheTitle,
    aboveTheTitle
  case inTheTitlesBox, onAPageWithoutATitle, rightAtTheBuyButton, nearTheBuyButton,
    withinReachOfTheBuyButton
  case inTheBuyButtonsBox, belowTheBuyButton, belongsToAnotherProduct,
    underAHeadingForOtherProducts, inAListOfProducts
  case inAMenuHeaderOrFooter, inTheCart, inAPopUp, hidden, inADescriptionOrReview,
    oneOfSeveralOptions
  case inATeaserAboveTheProduct, offeredInPlaceOfTheProduct, unnamedWhereThePriceIsOnRequest

  // What the data says of the amount.
  case statedInTheData, statedByLinkedData, statedByMicrodata, statedByOpenGraph,
    statedByTheShopPlatform
  case statedByTwoSources, contradictedByAnotherSource, statedByAnAppsState, statedByADataLayer,
    theTextAndTheDataAgree
  case oneOfSeveralOffers, theLowestOfferInStock, theFirstOffer, soldOutWhileOthersAreInStock,
    theVariantThatTheLinkNames
  case notTheVariantThatTheLinkNames, aListPriceInTheData, aSpecialOfferInTheData,
    statedOnAnotherProductsCard
  case alsoInThePagesTitleOrDescription, theCheapEndOfARangeInTheData

  // What scripts say of it.
  case aPriceInScripts, aCurrentPriceInScripts, anotherKindOfPriceInScripts, theFirstPriceInScripts
  case theOnlyPriceInScripts, theCommonestPriceInScripts, besideTheProductsNameInScripts,
    missingFromScriptsWithPrices

  // Shown, while the data has another amount.
  case notInTheData, closeToTheDatasPrice, farFromTheDatasPrice, theDatasPricePlusTax,
    theDatasPriceInCents
  case theDataIsInAnotherCurrency, theDatasPriceIsShownAsSomethingElse, theDatasPriceIsWellPlaced

  // Read from data or scripts, whatever the text shows.
  case readFromTheData, readFromAScript, shownNowhere, shownAsAFormerPrice,
    shownAsAnotherKindOfAmount
  case theTextShowsASimilarPrice, theTextShowsAnotherPrice, theTextShowsNoPrice,
    thePageIsDrawnByScripts
  case soldOutAndNotShown, discontinuedAndNotShown, thePriceIsOnRequest, mayBeInCents
}
