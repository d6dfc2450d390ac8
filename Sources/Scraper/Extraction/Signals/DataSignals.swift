import Markup
import Money
import ScraperContract

/// Describes each candidate by what the page's data and scripts say of it, and how that fits the
/// text.
struct DataSignals {
  private typealias Features = FeatureSet<PriceFeature>

  private let page: ShopPage
  private let stated: [Candidate]
  private let wellPlaced: [VisibleAmount]
  private let lowestInStock: Amount?
  private let namesVariant: Bool
  private let advertised: Set<Amount>
  private let withholdsPrice: Bool
  private let isTitledAsGone: Bool

  init(page: ShopPage, candidates: [Candidate]) {
    self.page = page
    stated = candidates.filter(\.isStated)
    wellPlaced = page.amounts.filter(\.isWellPlaced)
    let buyable = stated.filter { candidate in
      candidate.claims.contains { $0.offer.isAvailable != false }
    }
    lowestInStock = (buyable.isEmpty ? stated : buyable).map(\.amount).min()
    namesVariant = page.products.contains(where: \.namesOnePriceOfSeveral)
    let metaTexts = ["og:title", "og:description", "description"].map { page.openGraph[$0] }
    let summaries = ([page.parts.title?.text] + metaTexts).compacted()
    let numbers = summaries.flatMap { AmountScanner($0.prefix(500).collapsed) }
    advertised = Set(numbers.filter(\.isMarked).map(\.amount))
    withholdsPrice = page.storefront.withholdsPrice
    isTitledAsGone = page.parts.headline.contains(.gone)
  }

  func sightings(of candidate: Candidate) -> [Candidate.Sighting] {
    var shared = Features()
    addClaims(of: candidate, to: &shared)
    addScripts(of: candidate, to: &shared)
    shared.add(.alsoInThePagesTitleOrDescription, if: advertised.contains(candidate.amount))
    if !candidate.shown.contains(where: \.place.isOwn) {
      shared.add(.soldOutAndNotShown, if: candidate.isSoldOut)
      shared.add(
        .discontinuedAndNotShown,
        if: isTitledAsGone || candidate.claims.contains(where: \.offer.isDiscontinued)
      )
    }
    var sightings: [Candidate.Sighting] = []
    for shown in candidate.shown {
      var features = shown.features.union(shared)
      features.add(.theTextAndTheDataAgree, if: candidate.isStated && shown.isWellPlaced)
      if !candidate.isStated, !stated.isEmpty { addDisagreement(of: shown, to: &features) }
      // A second copy, as for phones, is no second opinion.
      guard !sightings.contains(where: { $0.features == features }) else { continue }
      sightings.append(.init(features: features, shown: shown))
    }
    if !candidate.claims.isEmpty || candidate.shown.isEmpty {
      sightings.append(.init(features: unshown(candidate).union(shared), shown: nil))
    }
    return sightings
  }

  private func addClaims(of candidate: Candidate, to features: inout Features) {
    for aside in candidate.asides {
      switch aside.offer.kind {
      case .list, .highest: features.add(.aListPriceInTheData)
      case .elsewhere: features.add(.statedOnAnotherProductsCard)
      case .selling: features.add(.notTheVariantThatTheLinkNames, if: namesVariant)
      case .used, .member, .subscription, .perUnit: features.add(.aSpecialOfferInTheData)
      }
    }
    for claim in candidate.claims {
      features.add(Self.feature(of: claim.product))
      features.add(.theVariantThatTheLinkNames, if: claim.product.namesOnePriceOfSeveral)
    }
    guard candidate.isStated else { return }
    let sources = Set(candidate.claims.filter { !$0.product.isGuess }.map(\.product.source))
    features.add(.statedInTheData)
    features.add(
      .theCheapEndOfARangeInTheData,
      if: candidate.claims.allSatisfy(\.product.hasOnlyARange)
    )
    features.add(.statedByTwoSources, if: sources.count > 1)
    guard stated.count > 1 else { return }
    features.add(.theLowestOfferInStock, if: candidate.amount == lowestInStock)
    for claim in candidate.claims {
      features.add(.theFirstOffer, if: claim.product.offers.first?.amount == claim.offer.amount)
    }
    let isSoldOut = candidate.isSoldOut
    for rival in stated where rival.amount != candidate.amount {
      for claim in rival.claims where !claim.product.isGuess {
        let isOfSameSource = sources.contains(claim.product.source)
        features.add(isOfSameSource ? .oneOfSeveralOffers : .contradictedByAnotherSource)
        let isInStock = claim.offer.isAvailable == true
        features.add(.soldOutWhileOthersAreInStock, if: isSoldOut && isInStock)
      }
    }
  }

  private static func feature(of product: ProductData) -> PriceFeature {
    switch product.source {
    case .jsonLD: .statedByLinkedData
    case .microdata: .statedByMicrodata
    case .openGraph: .statedByOpenGraph
    case _ where product.isAppState: .statedByAnAppsState
    case _ where product.isGuess: .statedByADataLayer
    default: .statedByTheShopPlatform
    }
  }

  private func addScripts(of candidate: Candidate, to features: inout Features) {
    let prices = page.scriptPrices
    guard let price = candidate.inScripts else {
      return features.add(
        .missingFromScriptsWithPrices,
        if: prices.first != nil && !candidate.isStated
      )
    }
    features.add(price.count > 0 ? .aPriceInScripts : .anotherKindOfPriceInScripts)
    features.add(.aCurrentPriceInScripts, if: price.isCurrent)
    features.add(.besideTheProductsNameInScripts, if: price.isBesideName)
    features.add(.theFirstPriceInScripts, if: price.amount == prices.first)
    features.add(.theOnlyPriceInScripts, if: price.amount == prices.only)
    features.add(.theCommonestPriceInScripts, if: price.amount == prices.commonest)
  }

  private func addDisagreement(of shown: VisibleAmount, to features: inout Features) {
    features.add(.notInTheData)
    guard !shown.isOnDistantCard else { return }
    let isClose = stated.contains { Self.couldReplace($0, shown) }
    let isInCents = stated.contains { $0.amount == shown.amount.scaled(by: 100, over: 1) }
    let isConverted = stated.allSatisfy { Self.differInCurrency($0, shown) }
    features.add(.closeToTheDatasPrice, if: isClose)
    features.add(.theDatasPriceInCents, if: isInCents)
    features.add(.theDataIsInAnotherCurrency, if: isConverted)
    features.add(.farFromTheDatasPrice, if: !isClose && !isInCents && !isConverted)
    features.add(.theDatasPricePlusTax, if: stated.contains { shown.amount.addsTax(to: $0.amount) })
    features.add(.theDatasPriceIsWellPlaced, if: stated.contains(where: \.isWellPlaced))
    features.add(
      .theDatasPriceIsShownAsSomethingElse,
      if: stated.contains { !$0.objections.isEmpty }
    )
  }

  private func unshown(_ candidate: Candidate) -> Features {
    let isInData = candidate.isStated || !candidate.asides.isEmpty
    var features = Features([isInData ? .readFromTheData : .readFromAScript])
    let isHidden = candidate.shown.allSatisfy(\.place.isElsewhere)
    features.add(.shownNowhere, if: isHidden)
    features.add(.shownAsAFormerPrice, if: candidate.objections.contains(.former))
    features.add(
      .shownAsAnotherKindOfAmount,
      if: !candidate.objections.subtracting(.former).isEmpty
    )
    features.add(.theTextShowsNoPrice, if: wellPlaced.isEmpty)
    features.add(
      .thePageIsDrawnByScripts,
      if: page.layout.titles.isEmpty || page.parts.hasLittleText
    )
    features.add(.thePriceIsOnRequest, if: withholdsPrice)
    let isLarge = candidate.amount.approximation >= 1000
    features.add(.mayBeInCents, if: candidate.isWholeNumber && !candidate.isStated && isLarge)
    guard !candidate.isWellPlaced, !wellPlaced.isEmpty else { return features }
    let isReplaced = wellPlaced.contains { shown in
      Self.couldReplace(candidate, shown) || Self.differInCurrency(candidate, shown)
        || candidate.amount == shown.amount.scaled(by: 100, over: 1)
    }
    features.add(isReplaced ? .theTextShowsASimilarPrice : .theTextShowsAnotherPrice)
    return features
  }

  /// Data may lag behind a sale or leave out tax, but it is seldom far off.
  private static func couldReplace(_ stated: Candidate, _ shown: VisibleAmount) -> Bool {
    let isSale = shown.isBesideFormerPrice || stated.objections.contains(.former)
    return ((isSale ? 0.1 : 0.4)...1.6).contains(shown.amount.share(of: stated.amount))
  }

  private static func differInCurrency(_ stated: Candidate, _ shown: VisibleAmount) -> Bool {
    guard stated.shown.isEmpty, let possible = shown.mention.mark?.currencies, !possible.isEmpty,
      let currency = stated.claims.lazy.compactMap(\.offer.currency).first
    else { return false }
    return !possible.contains(currency)
  }
}

extension Candidate {
  fileprivate var isSoldOut: Bool {
    let states = claims.compactMap(\.offer.isAvailable)
    return states.contains(false) && !states.contains(true)
  }

  fileprivate var isWholeNumber: Bool {
    if let claim = claims.first { return claim.offer.otherwise != nil }
    return inScripts?.isWhole ?? false
  }

  /// What the text calls it, unless it also shows it as a plain price.
  var objections: Role {
    if isWellPlaced { return [] }
    return Role(shown.filter(\.place.isOwn).map(\.objections))
  }
}
