#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum TrackingState: String, APIEnum {
  /// The last check gave no reading.
  case failing
  case targetMet = "target-met"
  case outOfStock = "out-of-stock"
  case paused
  /// Not checked yet.
  case waiting
  /// Failing, unsure or without a currency, and not paused.
  case needsAttention = "needs-attention"
  /// The last change was a fall.
  case dropped
  /// Within 2% of its lowest price, and at least 5% under its highest.
  case nearLowest = "near-lowest"
  /// In stock again.
  case restocked
}

public struct TrackingOverview: Payload {
  public var total: Int
  /// By the name of each `state`.
  public var states: [String: Int]
  /// Largest first.
  public var shops: [TagCount]

  public init(total: Int, states: [String: Int], shops: [TagCount]) {
    self.total = total
    self.states = states
    self.shops = shops
  }
}

public struct DealsQuery: Payload {
  /// The user's last visit; a week ago if left out.
  public var since: Date?

  public init(since: Date? = nil) {
    self.since = since
  }
}

public struct Deals: Payload {
  public struct Group: Payload {
    /// Lists the whole group in `GET /trackings`.
    public var state: String
    public var total: Int
    /// The first few.
    public var items: [Tracking]

    public init(state: String, total: Int, items: [Tracking]) {
      self.state = state
      self.total = total
      self.items = items
    }
  }

  /// Only those that are not empty.
  public var groups: [Group]

  public init(groups: [Group]) {
    self.groups = groups
  }
}

public struct BulkChange: Payload {
  /// 2,000 at most.
  public var productIds: [Product.ID]
  public var changes: SaveTracking?
  /// Check them as soon as their shops allow.
  public var check: Bool?
  /// Stop tracking them.
  public var remove: Bool?

  public init(
    productIds: [Product.ID],
    changes: SaveTracking? = nil,
    check: Bool? = nil,
    remove: Bool? = nil
  ) {
    self.productIds = productIds
    self.changes = changes
    self.check = check
    self.remove = remove
  }
}

public struct BulkOutcome: Payload {
  public typealias UndoID = Identifier<BulkOutcome>

  public var count: Int
  /// Nil when they were only checked.
  public var undoId: UndoID?

  public init(count: Int, undoId: UndoID?) {
    self.count = count
    self.undoId = undoId
  }
}
