import Markup
import ScraperContract
import ShopLink

extension ShopPage {
  private typealias Features = FeatureSet<PageFeature>

  var pageFeatures: FeatureSet<PageFeature> {
    var features = Features([.anyPage])
    addAddress(to: &features)
    addData(to: &features)
    addTitle(to: &features)
    addControls(to: &features)
    addAmounts(to: &features)
    return features
  }

  private func addAddress(to features: inout Features) {
    let segments = address.segments.map { Bytes($0.utf8) }
    let keys = address.parameters.map { Bytes($0.name.utf8) }
    let inFolders = PageWord(segments.map(PageWord.meaning(ofFolder:)))
    let words = inFolders.union(PageWord(keys.map(PageWord.meaning(ofKey:))))
    let isOnlyLocale = segments.count <= 2 && segments.allSatisfy(Self.isLocale)
    let hasOnlyPath = address.query.isEmpty && address.fragment == nil
    features.add(.frontPageAddress, if: isOnlyLocale && hasOnlyPath)
    features.add(.searchAddress, if: words.contains(.search))
    features.add(.productAddress, if: words.contains(.product))
    features.add(.categoryAddress, if: words.contains(.list) && !words.contains(.product))
    for segment in segments.suffix(2) {
      features.add(.numberedAddress, if: segment.count(where: \.isDigit) >= 5)
    }
    for segment in segments {
      features.add(.longNameInTheAddress, if: segment.count(where: "-_".utf8.contains) >= 4)
    }
  }

  /// `de` or `en-gb`.
  private static func isLocale(_ segment: Bytes) -> Bool {
    segment.count == 2 || (segment.count == 5 && !segment[2].isLetter)
  }

  private func addData(to features: inout Features) {
    if openGraph["og:type"] != nil {
      features.add(openGraph.saysProduct ? .openGraphSaysProduct : .openGraphSaysSomethingElse)
    }
    for product in products where product.isStructured { addData(of: product, to: &features) }
    features.add(.productDataWithAPrice, if: candidates.contains(where: \.isStated))
    features.add(.productInScripts, if: products.contains(where: \.isGuess))
    features.add(.dataSaysSoldOut, if: statedStock.first == false)
    features.add(.dataOfSeveralProducts, if: schema.describesSeveralProducts)
    features.add(.listData, if: schema.describesList)
    features.add(.articleData, if: schema.describesArticle)
    features.add(.linksToANextPage, if: parts.linksToNextPage)
    guard let body = parts.body else { return }
    let bodyNames = body.classes.prefix(600) + [.space] + body.id
    let names = PageWord.names.meaning(of: bodyNames, splittingCase: true)
    features.add(.bodyNamedProduct, if: names.contains(.product))
    features.add(.bodyNamedList, if: names.contains(.list) && !names.contains(.product))
    features.add(.bodyNamedSearch, if: names.contains(.search))
    features.add(.bodyNamedHome, if: names.contains(.home))
  }

  private func addData(of product: ProductData, to features: inout Features) {
    let numbers = [product.sku, product.gtin, product.groupID, product.offers.first?.sku]
    features.add(.productData)
    features.add(.productDataWithANumber, if: !numbers.compacted().isEmpty)
    features.add(.productDataWithAWideRange, if: product.hasWideRange)
    features.add(.productDataWithOnlyARange, if: product.hasOnlyARange)
    features.add(
      .platformProductData,
      if: product.source == .embeddedData && product.element == nil
    )
    guard let title = layout.titles.first else { return }
    let likeness = WordSet(title.text).likeness(to: WordSet(product.name ?? []))
    features.add(.productDataNamedLikeTheTitle, if: likeness > 0.7)
  }

  private func addTitle(to features: inout Features) {
    let headline = parts.headline
    features.add(.titleSaysSearch, if: headline.contains(.search))
    features.add(.titleSaysNotFound, if: headline.contains(.notFound))
    features.add(.titleSaysTrouble, if: headline.contains(.trouble))
    guard let title = layout.titles.first else { return features.add(.noTitle) }
    features.add(.titleIsAMainHeading, if: title.tag == .h1)
    features.add(.shortTitle, if: WordSet(title.text).count <= 2)
    features.add(.longTitle, if: WordSet(title.text).count >= 6)
  }

  private func addControls(to features: inout Features) {
    let distances = storefront.buyButtons.compactMap { layout.distanceFromTitle($0.textRange) }
    features.add(.noBuyButton, if: storefront.buyButtons.isEmpty)
    features.add(.buyButtonNearTheTitle, if: distances.contains { $0 < 1500 })
    features.add(.manyBuyButtons, if: storefront.buyButtons.count > 3)
    features.add(.quantityField, if: storefront.hasQuantityField)
    features.add(.soldOutButton, if: storefront.hasSoldOutButton)
    features.add(.soldOutNotice, if: storefront.opensAsSoldOut)
    features.add(.priceOnRequest, if: storefront.withholdsPrice)
    let aroundTitle = parts.document.text[max(0, layout.titleStart - 300)...].prefix(4000)
    for line in aroundTitle.lines where line.count < 60 { addControl(on: line, to: &features) }
  }

  private func addControl(on line: Bytes, to features: inout Features) {
    let words = PageWord.text.meaning(of: line)
    let isCount = words.contains(.search) && line.contains(where: "123456789".utf8.contains)
    guard isCount || words.containsAny([.list, .product]) else { return }
    let place = layout.place(of: parts.document.element(at: line.startIndex))
    let isAside = place.containsAny([.prose, .cart, .otherProduct])
    guard !isAside || words.contains(.product) else { return }
    features.add(.sortingControl, if: words.contains(.list))
    features.add(.resultCount, if: isCount)
    features.add(.productSections, if: words.contains(.product))
  }

  private func addAmounts(to features: inout Features) {
    let cards = amounts.count { amount in
      amount.isRepeated || (amount.place.isElsewhere && !amount.place.contains(.furniture))
    }
    let first = amounts.first { amount in
      guard amount.range.lowerBound >= layout.titleStart else { return false }
      guard amount.isPlain, amount.lineLength < 40 else { return false }
      return amount.place.isDisjoint(with: [.furniture, .overlay, .hidden, .choice])
    }
    features.add(.noAmounts, if: amounts.isEmpty)
    features.add(.noWellPlacedAmount, if: !amounts.contains(where: \.isWellPlaced))
    features.add(
      .noAmountUnderTheTitle,
      if: !amounts.contains { $0.features.contains(.theFirstAmountUnderTheTitle) }
    )
    features.add(.someCards, if: cards >= 3)
    features.add(.manyCards, if: cards >= 12)
    features.add(.veryManyCards, if: cards >= 36)
    features.add(.littleText, if: parts.hasLittleText)
    guard let first else { return }
    let isOnCard = first.place.isElsewhere && !first.place.contains(.headedAsOthers)
    features.add(.cardsFollowTheTitle, if: isOnCard)
    features.add(.repeatsFollowTheTitle, if: first.isRepeated)
  }
}
