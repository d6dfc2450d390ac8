import API
import Database
import Runtime

/// What checks that were claimed together share.
struct CheckGroup: Sendable {
  var batch: (any ScraperBatch)?
  /// Without one, an unchanged check is stored at once.
  var unchanged: UnchangedQueue?
  /// Loaded ahead. A check loads what it does not find here.
  private(set) var histories: [Product.ID: [PriceHistory]] = [:]
  private(set) var shops: [Product.ID: ShopRecord] = [:]

  /// Loads at once what these checks begin with. If one row cannot be read, each check finds out
  /// for itself whether it is the cause.
  func prepared(for claims: [CheckClaim], clock: WallClock, in tx: Transaction) async -> CheckGroup
  {
    guard !claims.isEmpty else { return self }
    let products = claims.map(\.product.id)
    let shops = Set(claims.map(\.budget))
    var group = self
    group.histories = (try? await HistoryTable(db: tx).ends(of: products)) ?? [:]
    var records = (try? await ShopMemory(db: tx, clock: clock).records(of: shops)) ?? [:]
    for claim in claims {
      group.shops[claim.product.id] = records[claim.budget]
      // The first check at a shop notes that it answers, for all of them.
      records[claim.budget]?.wasJustRead = true
    }
    return group
  }
}
