import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Another way to buy a product than new from the seller that its page features.
public enum OfferKind: String, OpenEnum {
  case used, member, unknown
  case otherSeller = "other-seller"
}

/// The cheapest offer of its kind that the page showed when it was last read.
public struct ProductOffer: Payload, Equatable {
  public var kind: OfferKind
  public var price: Money
  public var shipping: Money?
  public var seller: String?

  public init(kind: OfferKind, price: Money, shipping: Money? = nil, seller: String? = nil) {
    self.kind = kind
    self.price = price
    self.shipping = shipping
    self.seller = seller
  }
}

/// One price in the history of a kind of offer.
public struct OfferEntry: Payload, Identifiable {
  public typealias ID = Identifier<OfferEntry>

  public var id: ID
  public var offer: ProductOffer
  public var observedAt: Date
  public var retractedAt: Date?

  public init(id: ID, offer: ProductOffer, observedAt: Date, retractedAt: Date?) {
    self.id = id
    self.offer = offer
    self.observedAt = observedAt
    self.retractedAt = retractedAt
  }
}

public struct OfferRule: Payload, Equatable {
  public var kind: OfferKind
  public var rule: AlertRule

  public init(kind: OfferKind, rule: AlertRule) {
    self.kind = kind
    self.rule = rule
  }
}

/// A size or colour. Adding its link makes it a product of its own.
public struct VariantChoice: Payload, Equatable {
  public var name: String
  public var url: String
  public var price: Money?
  public var isSoldOut: Bool

  public init(name: String, url: String, price: Money?, isSoldOut: Bool) {
    self.name = name
    self.url = url
    self.price = price
    self.isSoldOut = isSoldOut
  }
}

/// What else a product's page offers.
public struct ProductChoices: Payload {
  public var offers: [ProductOffer]
  public var variants: [VariantChoice]
  /// The link that follows whichever variant is the cheapest in stock, where they differ in price.
  public var cheapestVariantUrl: String?

  public init(offers: [ProductOffer], variants: [VariantChoice], cheapestVariantUrl: String?) {
    self.offers = offers
    self.variants = variants
    self.cheapestVariantUrl = cheapestVariantUrl
  }
}

public struct UnitCost: Payload, Equatable {
  public enum Unit: String, OpenEnum {
    case kilogram, litre, piece, unknown
  }

  public var price: Money
  public var unit: Unit

  public init(price: Money, unit: Unit) {
    self.price = price
    self.unit = unit
  }
}

/// A stretch of a product's history: its figures, and the lines that are drawn beside its own.
public struct PricePeriod: Payload {
  public struct Line: Payload {
    /// Set for the line of a kind of offer.
    public var offer: OfferKind?
    /// Set for the prices that someone in the household shares.
    public var sharedBy: String?
    public var points: [PriceChart.Point]

    public init(offer: OfferKind? = nil, sharedBy: String? = nil, points: [PriceChart.Point]) {
      self.offer = offer
      self.sharedBy = sharedBy
      self.points = points
    }
  }

  /// Of the lines.
  public var currency: Currency?
  public var lowest: Money?
  /// Weighted by how long each price held.
  public var average: Money?
  public var highest: Money?
  public var lines: [Line] = []
  /// The housemates whose prices count in the figures, for times when the caller has none.
  public var sharedBy: [String] = []

  public init() {}
}

public struct CodeLookup: Payload {
  /// An ASIN, or a barcode's digits.
  public var code: String

  public init(code: String) {
    self.code = code
  }
}

/// Pages that were read just now, and show the wanted item. Nothing is stored until a link is
/// added.
public struct Findings: Payload {
  public enum Match: String, OpenEnum {
    case gtin, asin, model, unknown
  }

  public struct Listing: Payload {
    public var url: String
    public var shop: String
    public var title: String
    /// Nil when it is sold out, or the reader is unsure.
    public var price: Money?
    public var matchedBy: Match

    public init(url: String, shop: String, title: String, price: Money?, matchedBy: Match) {
      self.url = url
      self.shop = shop
      self.title = title
      self.price = price
      self.matchedBy = matchedBy
    }
  }

  public var listings: [Listing]
  /// How many pages were asked for, and how many of them could not be read.
  public var tried: Int
  public var unread: Int
  /// False when the operator has set no search engine, or there was nothing to ask it.
  public var searchedWeb: Bool
  /// Why the search engine gave nothing.
  public var searchFailure: String?

  public init(
    listings: [Listing],
    tried: Int,
    unread: Int,
    searchedWeb: Bool,
    searchFailure: String?
  ) {
    self.listings = listings
    self.tried = tried
    self.unread = unread
    self.searchedWeb = searchedWeb
    self.searchFailure = searchFailure
  }
}

public enum OfferRoutes {
  public static let choices = Route<Product.ID, Empty, ProductChoices>(
    "getProductChoices",
    .get,
    "/products/{id}/choices",
    access: .visitor,
    summary: "The page's variants, and its used, other sellers' and members' prices"
  )
  public static let period = Route<Product.ID, ChartQuery, PricePeriod>(
    "getPricePeriod",
    .get,
    "/products/{id}/period",
    access: .visitor,
    summary: "A period's lowest, average and highest price, and the chart's other lines"
  )
  public static let history = Route<Product.ID, Empty, Page<OfferEntry>>(
    "listOfferPrices",
    .get,
    "/products/{id}/offers",
    access: .visitor,
    summary: "Used, other sellers' and members' prices, newest first, retracted ones too"
  )
  public static let retract = Route<PathPair<Product.ID, OfferEntry.ID>, Empty, Empty>(
    "retractOffer",
    .put,
    "/products/{id}/offer-retractions/{offerId}",
    access: .user,
    summary:
      "Retract an offer's price as wrong; the administrator also does so in the public history"
  )
  public static let restore = Route<PathPair<Product.ID, OfferEntry.ID>, Empty, Empty>(
    "restoreOffer",
    .delete,
    "/products/{id}/offer-retractions/{offerId}",
    access: .user,
    summary: "Undo the retraction of an offer's price"
  )
  public static let findElsewhere = Route<Product.ID, Empty, Findings>(
    "findElsewhere",
    .post,
    "/products/{id}/findings",
    access: .user,
    deadline: 90,
    summary: "Look for the same item at other shops"
  )
  public static let lookUp = Route<Empty, CodeLookup, Findings>(
    "lookUpProductCode",
    .post,
    "/findings",
    access: .user,
    deadline: 90,
    summary: "Look for an item by its ASIN or barcode"
  )

  static let group = RouteGroup(
    "Offers",
    feature: .prices,
    [choices, period, history, retract, restore, findElsewhere, lookUp]
  )
}
