import Money

/// Tracked products that belong together.
public struct ProductList: Payload, Identifiable {
  public typealias ID = Identifier<ProductList>

  public struct Item: Payload, Identifiable {
    public var id: Product.ID
    public var title: String
    public var shop: String
    public var url: String
    public var image: String?
    /// Nil unless it can be bought at a price that counts.
    public var price: Money?
    /// Whether the caller can open the product.
    public var isVisible = false
    public var canRemove = false
    /// Always nil for the list's owner, and for someone who is not signed in.
    public var reservation: Reservation?

    public init(
      id: Product.ID,
      title: String,
      shop: String,
      url: String,
      image: String?,
      price: Money?
    ) {
      self.id = id
      self.title = title
      self.shop = shop
      self.url = url
      self.image = image
      self.price = price
    }
  }

  public struct Reservation: Payload, Equatable {
    public var by: String
    public var isMine: Bool

    public init(by: String, isMine: Bool) {
      self.by = by
      self.isMine = isMine
    }
  }

  public var id: ID
  public var name: String
  public var owner: String
  public var isMine = false
  /// Others can reserve its items as gifts.
  public var isWishList: Bool
  /// The household sees it, and can add to it unless it is a wish list.
  public var household: Bool
  public var canAdd = false
  /// Shown to the owner alone. Whoever has it sees the list.
  public var link: String?
  public var count = 0
  /// Of the items that have a price: in the home currency, with one more for each currency that has
  /// no rate.
  public var totals: [Money] = []
  public var unpriced = 0
  /// Left empty in the list of lists.
  public var items: [Item] = []

  public init(id: ID, name: String, owner: String, isWishList: Bool, household: Bool) {
    self.id = id
    self.name = name
    self.owner = owner
    self.isWishList = isWishList
    self.household = household
  }
}

public struct SaveProductList: Payload {
  /// A new list needs one.
  public var name: String?
  public var isWishList: Bool?
  public var household: Bool?

  public init(name: String? = nil, isWishList: Bool? = nil, household: Bool? = nil) {
    self.name = name
    self.isWishList = isWishList
    self.household = household
  }
}

public struct ListAccess: Payload {
  /// The end of the list's link, for someone outside the household.
  public var code: String?

  public init(code: String? = nil) {
    self.code = code
  }
}

public enum ListRoutes {
  public typealias ItemPath = PathPair<ProductList.ID, Product.ID>

  public static let all = Route<Empty, Empty, Page<ProductList>>(
    "listProductLists",
    .get,
    "/lists",
    access: .user,
    summary: "The user's lists, and their household's"
  )
  public static let create = Route<Empty, SaveProductList, ProductList>(
    "createProductList",
    .post,
    "/lists",
    access: .user,
    status: 201,
    summary: "Make a list; a tracking's `addToList` fills it"
  )
  public static let get = Route<ProductList.ID, ListAccess, ProductList>(
    "getProductList",
    .get,
    "/lists/{id}",
    access: .user,
    summary: "One list, with its items and total"
  )
  public static let update = Route<ProductList.ID, SaveProductList, ProductList>(
    "updateProductList",
    .patch,
    "/lists/{id}",
    access: .user,
    summary: "Rename or share one's own list"
  )
  public static let delete = Route<ProductList.ID, Empty, Empty>(
    "deleteProductList",
    .delete,
    "/lists/{id}",
    access: .user,
    summary: "Delete one's own list; its trackings stay"
  )
  public static let removeItem = Route<ItemPath, Empty, Empty>(
    "removeListItem",
    .delete,
    "/lists/{id}/items/{productId}",
    access: .user,
    summary: "Take a product off a list"
  )
  public static let share = Route<ProductList.ID, Empty, ProductList>(
    "shareProductList",
    .post,
    "/lists/{id}/link",
    access: .user,
    summary: "Make a new link; the old one stops working"
  )
  public static let revoke = Route<ProductList.ID, Empty, Empty>(
    "revokeProductListLink",
    .delete,
    "/lists/{id}/link",
    access: .user,
    summary: "Revoke the link"
  )
  public static let shared = Route<String, Empty, ProductList>(
    "getSharedList",
    .get,
    "/shared-lists/{code}",
    access: .anyone,
    summary: "The list behind a link, without reservations"
  )
  public static let reserve = Route<ItemPath, ListAccess, Empty>(
    "reserveGift",
    .put,
    "/lists/{id}/reservations/{productId}",
    access: .user,
    summary: "Reserve a gift on someone else's wish list"
  )
  public static let release = Route<ItemPath, ListAccess, Empty>(
    "releaseGift",
    .delete,
    "/lists/{id}/reservations/{productId}",
    access: .user,
    summary: "Give up a reservation"
  )

  static let group = RouteGroup(
    "Lists",
    feature: .prices,
    [all, create, get, update, share, shared, reserve, release, removeItem, revoke, delete]
  )
}
