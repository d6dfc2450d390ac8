import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct TryReading: Payload {
  public var url: String
  public var selector: String?
  public var render: Bool?

  public init(url: String, selector: String? = nil, render: Bool? = nil) {
    self.url = url
    self.selector = selector
    self.render = render
  }
}

/// What the reader makes of a page now. Nothing is stored.
public struct TrialReading: Payload {
  public struct Candidate: Payload {
    public var amount: Amount
    public var currency: Currency?
    public var evidence: PriceEvidence
    /// Nil for an amount that no selector can reach.
    public var selector: String?
    /// What the amount is, such as `price`, `list-price`, `per-unit`, `instalment` or `shipping`.
    public var kind: String?

    public init(
      amount: Amount,
      currency: Currency? = nil,
      evidence: PriceEvidence,
      selector: String? = nil
    ) {
      self.amount = amount
      self.currency = currency
      self.evidence = evidence
      self.selector = selector
    }
  }

  public var status: Product.Status
  public var title: String?
  public var amount: Amount?
  public var currency: Currency?
  public var evidence: PriceEvidence?
  public var confidence: Double?
  public var message: String?
  /// Every amount that the reader considered, best first.
  public var candidates: [Candidate]

  public init(
    status: Product.Status,
    title: String? = nil,
    amount: Amount? = nil,
    currency: Currency? = nil,
    evidence: PriceEvidence? = nil,
    message: String? = nil,
    candidates: [Candidate]
  ) {
    self.status = status
    self.title = title
    self.amount = amount
    self.currency = currency
    self.evidence = evidence
    self.message = message
    self.candidates = candidates
  }
}

/// Whom a correction reaches. Only the administrator may name more than `own`, and theirs is
/// `product` by default.
public enum CorrectionScope: String, APIEnum {
  /// The caller alone.
  case own
  /// Everyone who sees the product.
  case product
  /// The same, and the selector holds for every product of the shop.
  case shop
}

public struct ScopeQuery: Payload {
  public var scope: CorrectionScope?

  public init(scope: CorrectionScope? = nil) {
    self.scope = scope
  }
}

public struct ConfirmPrice: Payload {
  /// The amount that the user saw, so that a newer one is not confirmed unseen.
  public var amount: Amount
  public var scope: CorrectionScope?

  public init(amount: Amount, scope: CorrectionScope? = nil) {
    self.amount = amount
    self.scope = scope
  }
}

/// How all of a shop's pages are read: for everyone, or for one user.
public struct ShopSelector: Payload {
  public var shop: String
  public var selector: String?
  public var render: Bool

  public init(shop: String, selector: String? = nil, render: Bool) {
    self.shop = shop
    self.selector = selector
    self.render = render
  }
}

public struct ReportPrice: Payload {
  /// The history's entries to retract. Defaults to the latest; an empty list retracts nothing.
  public var wrongPrices: [PriceEntry.ID]?
  /// Where to read the price from now on. Null goes back to the reader's own choice.
  public var selector: Nullable<String>?
  public var render: Bool?
  public var note: String?
  public var scope: CorrectionScope?
  /// The way of reading holds for all the caller's products at this shop.
  public var atShop: Bool?

  public init(
    wrongPrices: [PriceEntry.ID]? = nil,
    selector: Nullable<String>? = nil,
    render: Bool? = nil,
    note: String? = nil
  ) {
    self.wrongPrices = wrongPrices
    self.selector = selector
    self.render = render
    self.note = note
  }
}

/// A report of a wrong price. It changes its reporter's view at once, and others' when the
/// administrator approves. The reporter is answered `pending` while others track the product
/// publicly, and otherwise `applied`.
public struct Correction: Payload, Identifiable {
  public typealias ID = Identifier<Correction>

  public enum Status: String, OpenEnum {
    case pending, applied, rejected, unknown
  }

  public var id: ID
  public var productId: Product.ID
  public var title: String
  public var url: String
  public var status: Status
  /// Whom it has reached: `own`, `product` or `shop`.
  public var scope = CorrectionScope.own.rawValue
  public var wrongPrices: [Money]
  public var changesReading: Bool
  public var selector: String?
  /// What the page read as with this change, when it was reported.
  public var reading: String?
  public var note: String?
  public var reporter: String?
  public var createdAt: Date

  public init(
    id: ID,
    productId: Product.ID,
    title: String,
    url: String,
    status: Status,
    wrongPrices: [Money],
    changesReading: Bool,
    selector: String? = nil,
    reading: String? = nil,
    note: String? = nil,
    reporter: String? = nil,
    createdAt: Date
  ) {
    self.id = id
    self.productId = productId
    self.title = title
    self.url = url
    self.status = status
    self.wrongPrices = wrongPrices
    self.changesReading = changesReading
    self.selector = selector
    self.reading = reading
    self.note = note
    self.reporter = reporter
    self.createdAt = createdAt
  }
}

public struct CorrectionDecision: Payload {
  public var approve: Bool
  /// `product` by default.
  public var scope: CorrectionScope?

  public init(approve: Bool) {
    self.approve = approve
  }
}

public enum CorrectionRoutes {
  public static let tryReading = Route<Empty, TryReading, TrialReading>(
    "tryReading",
    .post,
    "/readings",
    access: .user,
    deadline: 90,
    summary: "Read a page, with a selector or with all candidates"
  )
  public static let report = Route<Product.ID, ReportPrice, Correction>(
    "reportPrice",
    .post,
    "/products/{id}/corrections",
    access: .user,
    status: 201,
    deadline: 90,
    summary: "Retract wrong prices, and say where the right one is"
  )
  public static let pending = Route<Empty, Empty, Page<Correction>>(
    "listCorrections",
    .get,
    "/admin/corrections",
    access: .admin,
    summary: "The reports that wait, oldest first"
  )
  public static let decide = Route<Correction.ID, CorrectionDecision, Correction>(
    "decideCorrection",
    .post,
    "/admin/corrections/{id}/decision",
    access: .admin,
    deadline: 90,
    summary: "Approve or reject a report"
  )
  public static let restore = Route<PathPair<Product.ID, PriceEntry.ID>, ScopeQuery, Empty>(
    "restorePrice",
    .delete,
    "/products/{id}/retractions/{priceId}",
    access: .user,
    summary: "Undo the retraction of a price"
  )
  public static let confirm = Route<Product.ID, ConfirmPrice, Product>(
    "confirmPrice",
    .post,
    "/products/{id}/confirmation",
    access: .user,
    summary: "Say that an unsure price is right"
  )
  public static let shopSelectors = Route<Empty, Empty, Page<ShopSelector>>(
    "listShopSelectors",
    .get,
    "/admin/shop-selectors",
    access: .admin,
    summary: "The selectors that hold for whole shops"
  )
  public static let deleteShopSelector = Route<String, Empty, Empty>(
    "deleteShopSelector",
    .delete,
    "/admin/shop-selectors/{shop}",
    access: .admin,
    summary: "Leave a shop's pages to the reader again"
  )
  public static let ownShopSelectors = Route<Empty, Empty, Page<ShopSelector>>(
    "listOwnShopSelectors",
    .get,
    "/prices/shop-selectors",
    access: .user,
    summary: "The selectors that hold for all the user's products at a shop"
  )
  public static let deleteOwnShopSelector = Route<String, Empty, Empty>(
    "deleteOwnShopSelector",
    .delete,
    "/prices/shop-selectors/{shop}",
    access: .user,
    summary: "Read the user's products at a shop as everyone's are"
  )

  static let group = RouteGroup(
    "Corrections",
    feature: .prices,
    [
      tryReading, report, restore, confirm, pending, decide, shopSelectors, deleteShopSelector,
      ownShopSelectors,
      deleteOwnShopSelector,
    ]
  )
}
