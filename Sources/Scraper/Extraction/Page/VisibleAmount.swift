import Markup
import Money

/// An amount in the page's text, with what its surroundings say about it.
struct VisibleAmount {
  var mention: NumberInText
  let amount: Amount
  var currency: Currency?
  /// The smallest element that holds all its digits.
  let element: Element
  let place: PageRegion
  /// Nothing that is said of it could make it the price, so that is not read.
  let isOnDistantCard: Bool
  var roles: Role = []
  /// Those of the roles that class names gave it, and those that words did.
  var namedRoles: Role = []
  var labelledRoles: Role = []
  /// Called a list price, per unit or before tax, and let stand for lack of another.
  var excusedRoles: Role = []
  /// What any words on its line speak of.
  var rolesOnLine: Role = []
  var isStruck = false
  /// It is the text of a link to another page, such as that of another size.
  var isLink = false
  var hasPriceName = false
  /// The words before it say nothing that is known, so it may be for anything.
  var hasUnknownLabel = false
  var isInQuantityTable = false
  var isRangeEnd = false
  var isRepeated = false
  var isUndercut = false
  var hasRivalBesideIt = false
  var isBesideFormerPrice = false
  /// How much other text shares its line.
  var lineLength = 0
  /// It looks like a price, and stands where the product's would.
  var isWellPlaced = false
  var features = FeatureSet<PriceFeature>()

  var range: Range<Int> { mention.range }
  var text: String { element.document.text[range].plain }
  var objections: Role { roles.intersection(.disqualifying) }
  /// Nothing calls it another thing than the price.
  var isPlain: Bool { objections.isEmpty }
  /// By its markup, or by standing on a short line.
  var looksLikeAPrice: Bool { hasPriceName || lineLength < 40 }

  /// From start to start, in bytes of the page's text.
  func distance(to other: VisibleAmount) -> Int { abs(range.lowerBound - other.range.lowerBound) }

  /// How much text lies between the two.
  func gap(to other: VisibleAmount) -> Int {
    max(other.range.lowerBound - range.upperBound, range.lowerBound - other.range.upperBound)
  }
}

extension Amount {
  /// This amount as a share of another that is above zero.
  func share(of other: Amount) -> Double { approximation / other.approximation }

  func addsTax(to net: Amount) -> Bool {
    Self.taxRates.contains { abs(net.approximation * (1 + $0 / 100) - approximation) < 0.011 }
  }

  /// The usual rates of VAT and GST, in percent.
  private static let taxRates: [Double] = [
    5, 5.5, 6, 7, 7.7, 8, 8.1, 9, 9.5, 10, 12, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 25.5, 27,
  ]
}
