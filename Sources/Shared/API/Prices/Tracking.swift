import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct Tracking: Payload, Identifiable {
  /// The product's: a user tracks a product once.
  public var id: Product.ID
  public var product: Product
  /// The link as the user gave it.
  public var link: String
  public var rule: AlertRule
  /// The price at which a percent or target rule fires.
  public var threshold: Money?
  /// The price is at or under the threshold now, so the next alert needs a lower one.
  public var alreadyMet: Bool
  public var `private`: Bool
  public var tags: [String]
  /// No alerts, and no checks on this tracking's account.
  public var paused: Bool
  /// No alerts until then.
  public var snoozedUntil: Date?
  public var intervalMinutes: Int?
  public var backInStock: Bool
  public var allTimeLow: Bool
  public var rise: Bool
  public var comments: Bool
  public var createdAt: Date
  public var sinceTracked: PriceChange?
  /// The last prices, oldest first.
  public var sparkline: [Amount]
  /// The user's own name for the product.
  public var name: String?
  public var note: String?
  /// An `always` rule waits until the price has fallen by so many percent.
  public var minimumDrop: Double?
  /// Prices of other sellers than the shop itself raise no alert.
  public var soldByShop = false
  public var offerRules: [OfferRule] = []
  /// The household sees the prices that this user imported or supplied.
  public var sharesHistory = false
  /// How many percent the price must still fall to reach the threshold.
  public var percentToThreshold: Double?
  /// With `foldComparisons`: the comparison that this tracking stands for.
  public var comparison: ComparisonBrief?

  public init(
    id: Product.ID,
    product: Product,
    link: String,
    rule: AlertRule,
    threshold: Money? = nil,
    alreadyMet: Bool,
    private: Bool,
    tags: [String],
    paused: Bool,
    snoozedUntil: Date? = nil,
    intervalMinutes: Int? = nil,
    backInStock: Bool,
    allTimeLow: Bool,
    rise: Bool,
    comments: Bool,
    createdAt: Date,
    sinceTracked: PriceChange? = nil,
    sparkline: [Amount]
  ) {
    self.id = id
    self.product = product
    self.link = link
    self.rule = rule
    self.threshold = threshold
    self.alreadyMet = alreadyMet
    self.private = `private`
    self.tags = tags
    self.paused = paused
    self.snoozedUntil = snoozedUntil
    self.intervalMinutes = intervalMinutes
    self.backInStock = backInStock
    self.allTimeLow = allTimeLow
    self.rise = rise
    self.comments = comments
    self.createdAt = createdAt
    self.sinceTracked = sinceTracked
    self.sparkline = sparkline
  }
}

/// Starts a tracking or changes it. A new one without a `rule` gets the user's default.
public struct SaveTracking: Payload {
  public var rule: AlertRule?
  /// A new tracking is private only if its product is not listed.
  public var `private`: Bool?
  public var tags: [String]?
  public var paused: Bool?
  public var snoozedUntil: Nullable<Date>?
  /// How often to check; null is the operator's usual interval.
  public var intervalMinutes: Nullable<Int>?
  public var backInStock: Bool?
  public var allTimeLow: Bool?
  public var rise: Bool?
  /// Be told of new comments.
  public var comments: Bool?
  public var name: Nullable<String>?
  public var note: Nullable<String>?
  /// In percent; 0 lets every drop through.
  public var minimumDrop: Double?
  public var soldByShop: Bool?
  /// Replaces the rules on used, other sellers' and members' prices.
  public var offerRules: [OfferRule]?
  public var sharesHistory: Bool?
  /// Unlike `tags`, these leave the other tags as they are.
  public var addTags: [String]?
  public var removeTags: [String]?
  public var addToList: ProductList.ID?
  public var removeFromList: ProductList.ID?

  public init(
    rule: AlertRule? = nil,
    private: Bool? = nil,
    tags: [String]? = nil,
    paused: Bool? = nil,
    snoozedUntil: Nullable<Date>? = nil,
    intervalMinutes: Nullable<Int>? = nil,
    backInStock: Bool? = nil,
    allTimeLow: Bool? = nil,
    rise: Bool? = nil,
    comments: Bool? = nil
  ) {
    self.rule = rule
    self.private = `private`
    self.tags = tags
    self.paused = paused
    self.snoozedUntil = snoozedUntil
    self.intervalMinutes = intervalMinutes
    self.backInStock = backInStock
    self.allTimeLow = allTimeLow
    self.rise = rise
    self.comments = comments
  }
}

public struct TrackingQuery: Payload {
  public enum Sort: String, APIEnum {
    /// Newest tracking first.
    case added
    case title
    /// Cheapest first, by converted value.
    case price
    /// Largest fall since tracking began first.
    case change
    /// Most recent change of price first.
    case changed
    case shop
    /// Nearest to the threshold first.
    case target
  }

  public var q: String?
  /// A tracking must have all of them.
  public var tags: [String]?
  public var sort: Sort?
  public var reversed: Bool?
  public var shop: String?
  public var list: ProductList.ID?
  public var state: TrackingState?
  /// Where `dropped` and `restocked` begin; a week ago if left out.
  public var since: Date?
  /// One tracking stands for all that are in the same comparison.
  public var foldComparisons: Bool?

  public init(q: String? = nil, tags: [String]? = nil, sort: Sort? = nil) {
    self.q = q
    self.tags = tags
    self.sort = sort
  }
}

public struct TagCount: Payload, Equatable {
  public var name: String
  public var count: Int

  public init(name: String, count: Int) {
    self.name = name
    self.count = count
  }
}

public struct PricePreferences: Payload {
  /// Copied when tracking starts. Never a target.
  public var defaultRule: AlertRule
  /// Whether a new tracking tells of a return to stock. One of a sold-out product does in any case.
  public var backInStock = false
  /// Nil until the user has chosen one.
  public var minimumDrop: Double?
  /// Whether what the user adds and tracks is private unless they say otherwise.
  public var `private` = false

  public init(defaultRule: AlertRule) {
    self.defaultRule = defaultRule
  }
}

public struct PricePreferencesUpdate: Payload {
  public var defaultRule: AlertRule?
  public var backInStock: Bool?
  public var minimumDrop: Double?
  public var `private`: Bool?

  public init(defaultRule: AlertRule? = nil, backInStock: Bool? = nil) {
    self.defaultRule = defaultRule
    self.backInStock = backInStock
  }
}

public struct ExportQuery: Payload {
  public enum Format: String, APIEnum {
    /// The trackings, in the form that the CSV import reads.
    case csv
    /// A row for each change of price.
    case historyCSV = "history-csv"
    /// The trackings with their histories.
    case json
  }

  public var format: Format?

  public init(format: Format? = nil) {
    self.format = format
  }
}

public enum TrackingRoutes {
  public static let list = Route<Empty, TrackingQuery, Page<Tracking>>(
    "listTrackings",
    .get,
    "/trackings",
    access: .user,
    summary: "The products that the user tracks"
  )
  public static let changeMany = Route<Empty, BulkChange, BulkOutcome>(
    "changeTrackings",
    .patch,
    "/trackings",
    access: .user,
    deadline: 120,
    summary: "Change, check or remove many trackings, all or none"
  )
  public static let undo = Route<BulkOutcome.UndoID, Empty, Empty>(
    "undoTrackingChange",
    .post,
    "/tracking-changes/{id}/undo",
    access: .user,
    deadline: 120,
    summary: "Put the trackings back as they were, within an hour"
  )
  public static let overview = Route<Empty, Empty, TrackingOverview>(
    "getTrackingOverview",
    .get,
    "/trackings/overview",
    access: .user,
    summary: "How many are in each state and shop"
  )
  public static let deals = Route<Empty, DealsQuery, Deals>(
    "getDeals",
    .get,
    "/prices/deals",
    access: .user,
    summary: "What is worth a look among the user's products"
  )
  public static let get = Route<Product.ID, Empty, Tracking>(
    "getTracking",
    .get,
    "/trackings/{productId}",
    access: .user,
    summary: "One tracking"
  )
  public static let save = Route<Product.ID, SaveTracking, Tracking>(
    "saveTracking",
    .put,
    "/trackings/{productId}",
    access: .user,
    alsoAnswers: 201,
    summary: "Track a product, or change how"
  )
  public static let delete = Route<Product.ID, Empty, Empty>(
    "deleteTracking",
    .delete,
    "/trackings/{productId}",
    access: .user,
    summary: "Stop tracking; the history stays"
  )
  public static let check = Route<Product.ID, Empty, Tracking>(
    "checkNow",
    .post,
    "/trackings/{productId}/check",
    access: .user,
    alsoAnswers: 202,
    summary: "Check now; 202 when the check is still waiting after ten seconds"
  )
  public static let tags = Route<Empty, Empty, Page<TagCount>>(
    "listTags",
    .get,
    "/trackings/tags",
    access: .user,
    summary: "The user's tags"
  )
  public static let export = Route<Empty, ExportQuery, Download>(
    "exportTrackings",
    .get,
    "/trackings/export",
    access: .user,
    deadline: 120,
    summary: "The trackings as a file"
  )
  public static let preferences = Route<Empty, Empty, PricePreferences>(
    "getPricePreferences",
    .get,
    "/prices/preferences",
    access: .user,
    summary: "The defaults of a new tracking"
  )
  public static let updatePreferences = Route<Empty, PricePreferencesUpdate, PricePreferences>(
    "updatePricePreferences",
    .patch,
    "/prices/preferences",
    access: .user,
    summary: "Change those defaults"
  )

  static let group = RouteGroup(
    "Trackings",
    feature: .prices,
    [
      list, changeMany, undo, overview, deals, get, save, delete, check, tags, export, preferences,
      updatePreferences,
    ]
  )
}
