import Markup

extension ShopPage {
  private typealias Features = FeatureSet<StockFeature>

  /// Whether each source of data has the product in stock, for those that tell.
  var statedStock: [Bool] { products.filter { !$0.isGuess }.compactMap(\.isAvailable) }

  func stockFeatures(at price: Candidate?) -> FeatureSet<StockFeature> {
    var features = Features([.anyProduct])
    features.add(.noPrice, if: price == nil)
    let spot = price?.shown.first(where: \.isWellPlaced)?.range
    let canBuy = storefront.canBuy(near: spot)
    addStockData(to: &features, searchingScripts: !canBuy)
    if canBuy {
      features.add(.liveButtonNearThePrice)
    } else if storefront.canBuy(near: nil) {
      features.add(.liveButtonElsewhere)
    } else {
      features.add(storefront.buyButtons.isEmpty ? .noBuyButton : .onlyDisabledButtons)
    }
    features.add(.soldOutButton, if: storefront.hasSoldOutButton)
    features.add(.notifyButton, if: storefront.hasNotifyButton && !canBuy)
    features.add(.soldOutNoticeUnderTheTitle, if: storefront.opensAsSoldOut)
    addNotices(near: spot, to: &features)
    features.add(.soldOutNoticeWithoutALiveButton, if: features.contains(.soldOutNotice) && !canBuy)
    return features
  }

  private func addStockData(to features: inout Features, searchingScripts: Bool) {
    let stated = statedStock
    features.add(.dataIsSilent, if: stated.isEmpty)
    if let isAvailable = stated.first {
      features.add(isAvailable ? .dataSaysInStock : .dataSaysSoldOut)
    }
    for isAvailable in stated.dropFirst() {
      features.add(isAvailable ? .anotherSourceSaysInStock : .anotherSourceSaysSoldOut)
    }
    // The page's buttons are those of its first variant, which need not be the one that the link
    // names.
    if let isAvailable = products.lazy.filter({ $0.named != nil }).compactMap(\.isAvailable).first {
      features.add(isAvailable ? .theNamedVariantIsInStock : .theNamedVariantIsSoldOut)
    }
    let flagged =
      searchingScripts && stated.isEmpty ? ScriptStock.isAvailable(in: parts.scripts) : nil
    if let isAvailable = products.first(where: \.isGuess)?.isAvailable ?? flagged {
      features.add(isAvailable ? .scriptsSayInStock : .scriptsSaySoldOut)
    }
  }

  private func addNotices(near price: Range<Int>?, to features: inout Features) {
    for notice in storefront.stockNotices(near: price) {
      features.add(.deliveryPromise, if: notice.phrase.contains(.dispatch))
      guard notice.phrase.contains(.soldOut) else {
        features.add(.inStockNotice, if: notice.phrase.contains(.inStock))
        features.add(
          .inStockNoticeComesFirst,
          if: notice.phrase.contains(.inStock) && !features.contains(.soldOutNotice)
        )
        continue
      }
      guard !notice.isOfOption else {
        features.add(.soldOutNoticeOfAnOption)
        continue
      }
      features.add(.soldOutNotice)
      features.add(.goneForGoodNotice, if: notice.phrase.contains(.gone))
      if let price, abs(price.upperBound - notice.start) < 100 {
        features.add(.soldOutNoticeAtThePrice)
      }
      features.add(.labelledSoldOutNotice, if: notice.isLabelled)
      features.add(.soldOutNoticeNamedAsStock, if: notice.isNamed)
    }
  }
}
