/// What tells whether the product can be bought.
enum StockFeature: UInt8, ModelFeature {
  case anyProduct, noPrice

  case dataSaysInStock, dataSaysSoldOut, anotherSourceSaysInStock, anotherSourceSaysSoldOut,
    dataIsSilent
  case theNamedVariantIsInStock, theNamedVariantIsSoldOut, scriptsSayInStock, scriptsSaySoldOut

  case liveButtonNearThePrice, liveButtonElsewhere, onlyDisabledButtons, noBuyButton, soldOutButton,
    notifyButton

  case soldOutNotice, soldOutNoticeAtThePrice, soldOutNoticeUnderTheTitle, labelledSoldOutNotice
  case soldOutNoticeNamedAsStock, soldOutNoticeOfAnOption, soldOutNoticeWithoutALiveButton,
    goneForGoodNotice
  case inStockNotice, inStockNoticeComesFirst, deliveryPromise
}
