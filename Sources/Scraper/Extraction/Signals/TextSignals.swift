import Markup
import Money

/// Describes each amount in the text by how it is written and where it stands.
struct TextSignals {
  private typealias Features = FeatureSet<PriceFeature>

  let layout: Layout
  let storefront: Storefront
  let amounts: [VisibleAmount]

  /// One set for each amount, in their order.
  func features() -> [FeatureSet<PriceFeature>] {
    let comparison = AmountComparison(layout: layout, storefront: storefront, amounts: amounts)
    return amounts.map { amount in
      var features = Features([.shownInTheText])
      addPlace(of: amount, to: &features)
      features.add(.hasACurrency, if: amount.mention.mark != nil)
      features.add(.oneOfManyAlike, if: amount.isRepeated)
      guard !amount.isOnDistantCard else { return features }
      addWriting(of: amount, to: &features)
      addRoles(of: amount, to: &features)
      addBuyButton(near: amount, to: &features)
      comparison.add(for: amount, to: &features)
      return features
    }
  }

  private func addWriting(of amount: VisibleAmount, to features: inout Features) {
    let wrappers = amount.element.lineage.prefix(3).filter { $0.textRange.count < 200 }
    let hint = NameHint(wrappers.map(layout.hint(of:)))
    let tags = Set(wrappers.map(\.tag))
    features.add(.hasCents, if: amount.mention.hasDecimals)
    let isMultipleOfFive = amount.amount.millionths.isMultiple(of: 5_000_000)
    features.add(.isARoundNumber, if: !amount.mention.hasDecimals && isMultipleOfFive)
    features.add(.emphasized, if: hint.contains(.bold))
    features.add(.emphasized, if: !tags.isDisjoint(with: [.b, .strong]))
    features.add(.inLargeType, if: hint.contains(.large))
    features.add(.inLargeType, if: !tags.isDisjoint(with: [.h1, .h2, .h3, .big]))
    features.add(.inSmallType, if: hint.contains(.small) || tags.contains(.small))
    if let pixels = wrappers.firstResult(of: \.fontSize) {
      features.add(.inLargeType, if: pixels >= 18)
      features.add(.inSmallType, if: pixels <= 12)
    }
    features.add(.inAnElementNamedPrice, if: amount.hasPriceName)
    features.add(.directlyNamedPrice, if: layout.hint(of: amount.element).contains(.price))
    features.add(.aloneOnItsLine, if: amount.lineLength < 4)
    features.add(.standsByItself, if: amount.lineLength < 30)
    features.add(.insideASentence, if: amount.lineLength > 40 && !amount.hasPriceName)
    features.add(.insideALongSentence, if: amount.lineLength > 90)
    features.add(.afterUnknownWords, if: amount.hasUnknownLabel)
    features.add(
      .afterUnknownWordsBesideAnother,
      if: amount.hasUnknownLabel && amount.hasRivalBesideIt
    )
    features.add(.inAButton, if: tags.contains(.button))
    features.add(.inATable, if: tags.contains(.td))
    features.add(.aLinkToAnotherPage, if: amount.isLink)
  }

  private static let roleFeatures: [(Role, PriceFeature)] = [
    (.price, .labelledAsAPrice), (.current, .calledTheCurrentPrice),
    (.regular, .calledTheRegularPrice),
    (.withTax, .includesTax), (.starting, .aStartingPrice), (.former, .aFormerOrListPrice),
    (.perUnit, .aPricePerUnit),
    (.instalment, .anInstalment), (.shipping, .shippingOrItsThreshold), (.saving, .aSaving),
    (.beforeTax, .beforeTax),
    (.conditional, .onlyForMembersOrInBulk), (.extra, .aFeeOrAnAddOn), (.used, .aUsedOffer),
    (.converted, .convertedFromAnotherCurrency), (.cart, .aCartTotal),
  ]

  private func addRoles(of amount: VisibleAmount, to features: inout Features) {
    for (role, feature) in Self.roleFeatures {
      features.add(feature, if: amount.roles.contains(role))
    }
    features.add(.struckOut, if: amount.isStruck)
    if !amount.objections.isEmpty {
      features.add(.calledSomethingElse)
      let isUnlabelled =
        !amount.isStruck && amount.labelledRoles.isDisjoint(with: amount.objections)
      let isNamed = !amount.namedRoles.isDisjoint(with: amount.objections)
      features.add(isNamed ? .onlyItsClassObjects : .onlyItsNeighboursObject, if: isUnlabelled)
    }
    features.add(.aListPriceButTheOnlyOne, if: amount.excusedRoles.contains(.former))
    features.add(.beforeTaxButTheOnlyOne, if: amount.excusedRoles.contains(.beforeTax))
    features.add(.perUnitButTheOnlyOne, if: amount.excusedRoles.contains(.perUnit))
    features.add(
      .besideAnEmptyPriceBox,
      if: !amount.excusedRoles.isEmpty && isBesideEmptyPriceBox(amount)
    )
    features.add(.itsLineMentionsShipping, if: amount.rolesOnLine.contains(.shipping))
    features.add(
      .itsLineMentionsAnOffer,
      if: !amount.rolesOnLine.isDisjoint(with: [.saving, .conditional, .extra])
    )
    features.add(.itsLineMentionsInstalments, if: amount.rolesOnLine.contains(.instalment))
    features.add(.besideAFormerPrice, if: amount.isBesideFormerPrice)
    features.add(.theDearEndOfARange, if: amount.isRangeEnd)
    features.add(.aLowerPriceRightBesideIt, if: amount.isUndercut)
  }

  /// Where scripts write the price, they leave its box empty beside the list price or the price
  /// before tax.
  private func isBesideEmptyPriceBox(_ amount: VisibleAmount) -> Bool {
    let wrappers = Array(amount.element.lineage.prefix(5))
    guard let box = wrappers.last(where: { $0.textRange.count < 300 }) else { return false }
    return box.descendants.prefix(100).contains { element in
      isEmptyPriceBox(element) && !element.textRange.overlaps(amount.range)
    }
  }

  private func isEmptyPriceBox(_ element: Element) -> Bool {
    guard element.tag != .meta, element.tag != .input else { return false }
    guard element.textRange.count < 6, !element.text.hasDigit else { return false }
    let hint = layout.hint(of: element)
    return hint.contains(.price) && hint.roles.isDisjoint(with: .disqualifying)
  }

  private static let placeFeatures: [(PageRegion, PriceFeature)] = [
    (.otherProduct, .belongsToAnotherProduct), (.headedAsOthers, .underAHeadingForOtherProducts),
    (.showcase, .inAListOfProducts), (.furniture, .inAMenuHeaderOrFooter), (.cart, .inTheCart),
    (.overlay, .inAPopUp),
    (.hidden, .hidden), (.prose, .inADescriptionOrReview), (.choice, .oneOfSeveralOptions),
  ]

  private func addPlace(of amount: VisibleAmount, to features: inout Features) {
    for (place, feature) in Self.placeFeatures {
      features.add(feature, if: amount.place.contains(place))
    }
    guard let title = layout.titles.first, let distance = layout.distanceFromTitle(amount.range)
    else {
      return features.add(.onAPageWithoutATitle)
    }
    features.add(.rightAtTheTitle, if: distance <= 120)
    features.add(.nearTheTitle, if: distance <= 350)
    features.add(.withinReachOfTheTitle, if: distance <= 900)
    features.add(.onTheTitlesScreen, if: distance <= 2200)
    features.add(.farFromTheTitle, if: distance > 5000)
    guard !amount.isOnDistantCard else { return }
    let sharedBoxes = layout.titles.map(amount.element.commonAncestor)
    features.add(.inTheTitlesBox, if: sharedBoxes.contains { $0.textRange.count < 1500 })
    guard amount.range.upperBound <= title.textRange.lowerBound else { return }
    features.add(.aboveTheTitle)
    let box = Array(amount.element.lineage.prefix(3)).last { wrapper in
      wrapper.textRange.count < 200 && !layout.holdsTitle(wrapper)
    }
    guard let box else { return }
    let isTeaser = layout.picturesOtherPage(box, before: amount.element)
    features.add(.inATeaserAboveTheProduct, if: isTeaser)
  }

  private func addBuyButton(near amount: VisibleAmount, to features: inout Features) {
    guard let first = storefront.buyButtons.first,
      let distance = storefront.distanceFromButton(amount.range)
    else {
      return
    }
    features.add(.rightAtTheBuyButton, if: distance <= 120)
    features.add(.nearTheBuyButton, if: distance <= 400)
    features.add(.withinReachOfTheBuyButton, if: distance <= 1200)
    features.add(.belowTheBuyButton, if: first.textRange.upperBound <= amount.range.lowerBound)
    features.add(
      .inTheBuyButtonsBox,
      if: first.commonAncestor(with: amount.element).textRange.count < 600
    )
  }
}

extension Element {
  /// In pixels, from its own `style`.
  fileprivate var fontSize: Int? {
    guard let value = self["style"]?.after("font-size:")?.trimmed else { return nil }
    let digits = value.prefix(while: \.isDigit)
    guard value.has("p", at: digits.endIndex) else { return nil }
    return Int(digits.string)
  }
}
