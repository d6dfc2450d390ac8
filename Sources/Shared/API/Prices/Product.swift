import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A product as the caller may see it. Lists leave out `description` and all but the first image.
public struct Product: Payload, Identifiable {
  public typealias ID = Identifier<Product>

  /// The outcome of the last check.
  public enum Status: String, OpenEnum {
    case pending, blocked, error, unknown
    case inStock = "in_stock"
    case outOfStock = "out_of_stock"
    case noOffer = "no_offer"
    case notFound = "not_found"
    case notProduct = "not_product"
  }

  public var id: ID
  public var url: String
  public var shop: String
  /// Until the page has been read, a name taken from the link.
  public var title: String
  public var status: Status
  /// Nil unless the product was in stock when it was last read.
  public var price: Money?
  /// The last price at which it was in stock.
  public var lastPrice: Money?
  /// `lastPrice` in the caller's home currency, where that differs and there are rates.
  public var converted: ConvertedMoney?
  /// An amount that the page shows without telling its currency. It counts once a user names the
  /// currency.
  public var amountWithoutCurrency: Amount?
  public var lastChange: PriceChange?
  public var lowest: Money?
  public var highest: Money?
  /// Weighted by how long each price held.
  public var average: Money?
  public var listPrice: Money?
  public var shipping: Money?
  public var coupon: String?
  /// `price` less the coupon, where its value is known. Rules look at this.
  public var priceWithCoupon: Money?
  public var seller: String?
  /// How likely the reader takes `price` to be right, from 0 to 1.
  public var confidence: Double?
  /// The reader doubts `price`. It raises no plain alert, and counts in no figure, until it is
  /// confirmed.
  public var isUnsure = false
  /// The country that the shop priced the delivery for, when it is not the shop's own.
  public var destination: String?
  /// Public trackings only.
  public var trackers: Int
  public var isListed: Bool
  public var isTracked: Bool
  public var category: String?
  /// From the broadest to the narrowest, joined by ` > `.
  public var categoryPath: String?
  public var department: ProductDepartment?
  /// The size or colour that is read.
  public var variant: String?
  /// Where the page or the title gives a size.
  public var unitPrice: UnitCost?
  public var brand: String?
  public var gtin: String?
  public var description: String?
  /// Addresses on this Magpie.
  public var images: [String]
  /// The one that the caller's prices are read with.
  public var selector: String?
  public var check: ProductCheck
  /// Set while the last reading is the caller's own, and not the server's.
  public var supplied: SuppliedReading?
  /// Set on the product's own page and in trackings, while a housemate has seen it later than the
  /// caller.
  public var shared: SharedPrice?

  public init(
    id: ID,
    url: String,
    shop: String,
    title: String,
    status: Status,
    price: Money? = nil,
    lastPrice: Money? = nil,
    converted: ConvertedMoney? = nil,
    amountWithoutCurrency: Amount? = nil,
    lastChange: PriceChange? = nil,
    lowest: Money? = nil,
    highest: Money? = nil,
    average: Money? = nil,
    listPrice: Money? = nil,
    shipping: Money? = nil,
    coupon: String? = nil,
    seller: String? = nil,
    trackers: Int,
    isListed: Bool,
    isTracked: Bool,
    category: String? = nil,
    categoryPath: String? = nil,
    brand: String? = nil,
    gtin: String? = nil,
    description: String? = nil,
    images: [String],
    selector: String? = nil,
    check: ProductCheck
  ) {
    self.id = id
    self.url = url
    self.shop = shop
    self.title = title
    self.status = status
    self.price = price
    self.lastPrice = lastPrice
    self.converted = converted
    self.amountWithoutCurrency = amountWithoutCurrency
    self.lastChange = lastChange
    self.lowest = lowest
    self.highest = highest
    self.average = average
    self.listPrice = listPrice
    self.shipping = shipping
    self.coupon = coupon
    self.seller = seller
    self.trackers = trackers
    self.isListed = isListed
    self.isTracked = isTracked
    self.category = category
    self.categoryPath = categoryPath
    self.brand = brand
    self.gtin = gtin
    self.description = description
    self.images = images
    self.selector = selector
    self.check = check
  }
}

public struct SuppliedReading: Payload, Equatable {
  /// `supplied` or `typed`.
  public var origin: PriceEntry.Origin
  public var at: Date

  public init(origin: PriceEntry.Origin, at: Date) {
    self.origin = origin
    self.at = at
  }
}

/// A reading that someone in the household shares. It raises no alert.
public struct SharedPrice: Payload, Equatable {
  /// Nil when it could not be bought.
  public var price: Money?
  public var destination: String?
  public var at: Date
  public var sharedBy: String
  /// `supplied`, `typed` or `imported`.
  public var origin: PriceEntry.Origin
}

public struct ProductCheck: Payload {
  public var lastAt: Date?
  public var nextAt: Date
  /// Why the last check gave no price: a code such as `captcha`, `timeout`, `selector-unmatched` or
  /// `other-product`.
  public var cause: String?
  public var message: String?
  public var failingSince: Date?

  public init(
    lastAt: Date? = nil,
    nextAt: Date,
    cause: String? = nil,
    message: String? = nil,
    failingSince: Date? = nil
  ) {
    self.lastAt = lastAt
    self.nextAt = nextAt
    self.cause = cause
    self.message = message
    self.failingSince = failingSince
  }
}

public struct PriceChange: Payload, Equatable {
  public enum Direction: String, OpenEnum {
    case up, down, unchanged, unknown
  }

  public var direction: Direction
  public var from: Money
  /// Negative for a fall, like `percent`.
  public var amount: Money
  public var percent: Double
  public var at: Date

  public init(direction: Direction, from: Money, amount: Money, percent: Double, at: Date) {
    self.direction = direction
    self.from = from
    self.amount = amount
    self.percent = percent
    self.at = at
  }
}

public struct AddProduct: Payload {
  /// A link, any text that holds one, an ASIN, or the barcode of a known product.
  public var url: String
  /// Keeps the product out of rankings and search, unless someone else adds it too. The default is
  /// the user's.
  public var `private`: Bool?
  /// For a page that was refused as no product: the CSS selector of its price. It holds for the
  /// caller alone.
  public var selector: String?
  /// Read the page with its JavaScript.
  public var render: Bool?

  public init(url: String, private: Bool? = nil, selector: String? = nil, render: Bool? = nil) {
    self.url = url
    self.private = `private`
    self.selector = selector
    self.render = render
  }
}

public struct NameCurrency: Payload {
  public var currency: Currency

  public init(currency: Currency) {
    self.currency = currency
  }
}
