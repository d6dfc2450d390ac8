import Markup
import Money

/// Describes an amount in the text by how it compares with the page's other amounts.
struct AmountComparison {
  private let storefront: Storefront
  private let amountCount: Int
  private let wellPlacedCounts: [Amount: Int]
  private let currencyCounts: [Currency: Int]
  private let highestWellPlaced: Amount?
  private let firstAfterTitle: VisibleAmount?
  private let secondAfterTitle: VisibleAmount?
  /// Well placed or not: class names and links can make the product's own box look like a card.
  private let firstUnderTitle: VisibleAmount?
  private let nearestToButton: VisibleAmount?
  private let calledFormer: Set<Amount>
  private let calledSpecial: Set<Amount>
  private let withholdsPrice: Bool

  init(layout: Layout, storefront: Storefront, amounts: [VisibleAmount]) {
    self.storefront = storefront
    withholdsPrice = storefront.withholdsPrice
    amountCount = amounts.count
    currencyCounts = amounts.compactMap(\.currency).counts

    let wellPlaced = amounts.filter(\.isWellPlaced)
    wellPlacedCounts = wellPlaced.map(\.amount).counts
    highestWellPlaced = wellPlaced.prefix(4).map(\.amount).max()
    nearestToButton = Self.nearest(of: wellPlaced, toButtonIn: storefront)

    let afterTitle = amounts.filter { amount in
      amount.range.lowerBound >= layout.titleStart && !amount.isUndercut && !amount.isLink
    }
    let leading = afterTitle.filter { amount in amount.isWellPlaced && !amount.isRangeEnd }
    firstAfterTitle = leading.first
    secondAfterTitle = leading.first { $0.amount != leading[0].amount }
    firstUnderTitle = afterTitle.first { amount in
      guard amount.isPlain, amount.looksLikeAPrice, !amount.isRepeated else { return false }
      guard amount.place.isDisjoint(with: [.hidden, .headedAsOthers]) else { return false }
      return layout.isNearTitle(amount.range, within: 350)
    }

    let own = amounts.filter(\.place.isOwn)
    calledFormer = Set(own.filter { $0.roles.contains(.former) }.map(\.amount))
    calledSpecial = Set(own.filter { $0.roles.offerKind != nil }.map(\.amount))
  }

  func add(for amount: VisibleAmount, to features: inout FeatureSet<PriceFeature>) {
    features.add(.wellPlacedTwice, if: wellPlacedCounts[amount.amount, default: 0] > 1)
    features.add(.theFirstAfterTheTitle, if: amount.range == firstAfterTitle?.range)
    features.add(.theSecondAfterTheTitle, if: amount.range == secondAfterTitle?.range)
    features.add(.theFirstAmountUnderTheTitle, if: amount.range == firstUnderTitle?.range)
    features.add(.theNearestToTheBuyButton, if: amount.range == nearestToButton?.range)
    if amount.isWellPlaced {
      features.add(.wellPlaced)
      features.add(.theOnlyWellPlacedAmount, if: wellPlacedCounts.count == 1)
      features.add(.offeredInPlaceOfTheProduct, if: storefront.isReplacement(amount))
    }
    if amount.isPlain {
      features.add(.elsewhereCalledASpecialOffer, if: calledSpecial.contains(amount.amount))
      features.add(.elsewhereCalledAFormerPrice, if: calledFormer.contains(amount.amount))
    }
    if let highestWellPlaced, amount.amount.share(of: highestWellPlaced) < 0.35 {
      features.add(.farBelowAnotherWellPlacedAmount)
    }
    if let currency = amount.currency, let count = currencyCounts[currency] {
      features.add(.inAForeignCurrency, if: count < amountCount / 4)
    }
    if withholdsPrice, !amount.roles.contains(.price) {
      features.add(.unnamedWhereThePriceIsOnRequest)
    }
  }

  private static func nearest(
    of amounts: [VisibleAmount],
    toButtonIn storefront: Storefront
  ) -> VisibleAmount? {
    let distances = amounts.map { storefront.distanceFromButton($0.range) }
    guard let shortest = distances.compacted().min() else { return nil }
    return distances.firstIndex(of: shortest).map { amounts[$0] }
  }
}
