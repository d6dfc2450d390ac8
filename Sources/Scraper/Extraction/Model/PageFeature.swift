/// What can be said of a page as a whole.
enum PageFeature: UInt8, ModelFeature {
  case anyPage

  // Its address.
  case frontPageAddress, searchAddress, categoryAddress, productAddress, numberedAddress,
    longNameInTheAddress

  // Its data.
  case openGraphSaysProduct, openGraphSaysSomethingElse, productData, productDataWithAPrice,
    productDataWithANumber
  case productDataNamedLikeTheTitle, productDataWithAWideRange, productDataWithOnlyARange,
    dataOfSeveralProducts,
    listData, articleData
  case platformProductData, productInScripts, dataSaysSoldOut, linksToANextPage
  case bodyNamedProduct, bodyNamedList, bodyNamedSearch, bodyNamedHome

  // Its title.
  case noTitle, titleIsAMainHeading, shortTitle, longTitle, titleSaysSearch, titleSaysNotFound,
    titleSaysTrouble

  // Its controls and notices.
  case noBuyButton, buyButtonNearTheTitle, manyBuyButtons, quantityField, soldOutButton,
    soldOutNotice, priceOnRequest
  case sortingControl, resultCount, productSections

  // Its amounts.
  case noAmounts, noWellPlacedAmount, someCards, manyCards, veryManyCards, cardsFollowTheTitle,
    repeatsFollowTheTitle
  case littleText, noAmountUnderTheTitle
}
