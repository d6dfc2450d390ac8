import Markup
import ScraperContract

/// Which of a page's offers a part of it belongs to.
enum AmazonOfferKind {
  case new, renewed, used, subscription, membersOnly, otherProduct

  /// The nearest row decides, because the one-time row sits inside the subscription's box.
  init(of element: Element) {
    self = element.lineage.lazy.compactMap(Self.init(naming:)).first ?? .new
  }

  init?(naming element: Element) {
    guard let name = element["data-a-accordion-row-name"] ?? (element.id.isEmpty ? nil : element.id)
    else { return nil }
    let hint = Self.vocabulary.meaning(of: name.prefix(100), splittingCase: true)
    guard let kind = Self.kinds.first(where: { hint.contains($0.hint) })?.kind else { return nil }
    self = kind
  }

  var objection: PriceCandidate.Kind? {
    switch self {
    case .new: nil
    case .renewed, .used: .used
    case .subscription: .subscription
    case .membersOnly: .member
    case .otherProduct: .otherProduct
    }
  }

  private struct Hint: OptionSet {
    let rawValue: UInt8
  }

  private static let lists: [(kind: AmazonOfferKind, names: String)] = [
    (
      .used,
      "used accordion*, used buy*, used only*, used offer*, used pitch*, buy used, used price"
    ),
    (.subscription, "sns, snsprice, subscription price, subscribe, rent, rental, auto buy"),
    (
      .membersOnly,
      """
      prime savings*, prime upsell accordion*, prime exclusive accordion*, business accordion*, \
      trade in accordion*
      """
    ),
    (.renewed, "renewed tier*, renewed accordion*, refurbished accordion*, certified refurbished"),
    (
      .otherProduct,
      """
      sims, similar*, cerberus, value pick, sp detail*, carousel, alternative*, comparison, abb, \
      attach accessor*, attach warranty*, mbb, bundle*, olp, aod
      """
    ),
    (
      .new,
      """
      new accordion*, new offer accordion*, one time, onetime, buy new, deals accordion*, \
      qualified buybox
      """
    ),
  ]
  private static let kinds = lists.enumerated().map {
    (kind: $1.kind, hint: Hint(rawValue: 1 << $0))
  }
  private static let vocabulary = Vocabulary<Hint>(zip(kinds, lists).map { ($0.hint, $1.names) })
}
