import Markup
import Money

/// An amount in the page's text, with what its surroundings say about it.
struct VisibleAmount {
  var mention: Mention
  let amount: Amount
  var currency: Currency?
  /// The smallest element that holds all its digits.
  let element: Element
  let place: Place
  var roles: Role = []
  var isStruck = false
  var hasPriceName = false
  /// The words before it say nothing that is known, so it may be for anything.
  var hasUnknownLabel = false
  var isInQuantityTable = false
  var isRangeEnd = false
  var isRepeated = false
  var isUndercut = false
  /// Called a list price or a price before tax, and let stand only for lack of another.
  var isLastResort = false
  var isBesideFormerPrice = false
  /// How much other text shares its line.
  var lineLength = 0
  /// How well it is placed to be the product's price, leaving `roles` aside.
  var standing = Score()

  var range: Range<Int> { mention.range }
  var text: String { element.document.text[range].plain }
  var objections: Role { roles.intersection(.disqualifying) }
}

/// Points, with the reason for each, so that `--explain` can show the sum.
struct Score {
  private(set) var points = 0
  private(set) var terms: [(points: Int, reason: String)] = []

  mutating func add(_ points: Int, _ reason: String, if condition: Bool = true) {
    guard condition, points != 0 else { return }
    self.points += points
    terms.append((points, reason))
  }

  var reasons: [String] { terms.map { "\($0.points > 0 ? "+" : "")\($0.points) \($0.reason)" } }
}

extension Amount {
  /// This amount as a share of another that is above zero.
  func share(of other: Amount) -> Double { approximation / other.approximation }
}
