import Money

/// What other modules know of a product at a shop.
public struct ListingBrief: Payload, Identifiable {
  public var id: Product.ID
  public var title: String
  public var shop: String
  public var url: String
  /// Nil unless it is in stock, at a price that is not in doubt.
  public var price: Money?
  public var lastChange: PriceChange?
  /// Set when it has not been cheaper for so many days, two weeks at least.
  public var lowestInDays: Int?

  public init(
    id: Product.ID,
    title: String,
    shop: String,
    url: String,
    price: Money? = nil,
    lastChange: PriceChange? = nil,
    lowestInDays: Int? = nil
  ) {
    self.id = id
    self.title = title
    self.shop = shop
    self.url = url
    self.price = price
    self.lastChange = lastChange
    self.lowestInDays = lowestInDays
  }
}
