import API
import Database
import Foundation
import Households
import Money

/// The prices that a viewer's housemates imported or supplied, where they share them.
/// They are read for each request and never copied, so they can be taken back, and no rule ever
/// sees them.
struct HouseholdHistory {
  struct Share {
    let username: String
    /// Oldest first.
    let spans: [Span]
  }

  private struct Sharer: Decodable {
    let history: PriceHistory.ID
    let username: String
  }

  static let isShared: SQL = """
    origin IN ('imported', 'supplied', 'typed') AND retracted_at IS NULL AND NOT is_unsure
    """

  private(set) var shares: [Share] = []

  /// Gives `product_id`, `history` and `username`.
  static func sharers(of products: [Product.ID], with viewer: User.ID) -> SQL {
    """
    SELECT tracking.product_id, history.id AS history, username FROM tracking
    JOIN account ON account.id = tracking.user_id
    JOIN price_history AS history ON history.product_id = tracking.product_id
      AND owner = tracking.user_id
    WHERE tracking.product_id = ANY(\(products)) AND shares_history AND disabled_at IS NULL
      AND tracking.user_id IN (\(Households.housemates(of: "\(viewer)")))
      AND tracking.user_id <> \(viewer)
    """
  }

  init(of product: Product.ID, for viewer: User.ID?, in db: some SQLRunner) async throws {
    guard let viewer else { return }
    let sharers: [Sharer] = try await db.rows(
      "\(Self.sharers(of: [product], with: viewer)) ORDER BY username"
    )
    for sharer in sharers {
      let spans = try await SpanTable(history: sharer.history, db: db).all(where: Self.isShared)
      if !spans.isEmpty { shares.append(Share(username: sharer.username, spans: spans)) }
    }
  }

  /// For a viewer who has no price of their own.
  var series: Series? {
    shares.lazy.compactMap { $0.spans.last { $0.series != nil }?.series }.first
  }

  /// Each housemate's spans, cut to the times of which neither `own` nor a housemate before them
  /// tells.
  func filling(_ own: [Span], in ownSeries: Series?, until end: Date? = nil) -> [Share] {
    let wanted = ownSeries ?? series
    var known = own
    var fillers: [Share] = []
    for share in shares {
      let comparable = share.spans.withEnds.filter { $0.status != .inStock || $0.series == wanted }
      let spans = known.gaps(until: end ?? .distantFuture).flatMap { gap in
        comparable.compactMap { $0.cut(to: gap) }
      }
      guard spans.contains(where: { $0.price != nil }) else { continue }
      fillers.append(Share(username: share.username, spans: spans))
      known = (known + spans).sorted { $0.firstSeen < $1.firstSeen }
    }
    return fillers
  }
}

extension [Span] {
  /// With each one's `lastSeen` moved to when it ended.
  fileprivate var withEnds: [Span] {
    enumerated().map { index, span in
      var ended = span
      ended.lastSeen = Span.end(
        lastSeen: span.lastSeen,
        next: dropFirst(index + 1).first?.firstSeen
      )
      return ended
    }
  }

  /// The times that none of them covers.
  fileprivate func gaps(until end: Date) -> [Range<Date>] {
    // A filler must begin after the span before it, even one that was seen only once.
    let starts = [Date.distantPast] + withEnds.map { $0.lastSeen + 0.001 }
    let ends = map { Swift.min($0.firstSeen, end) } + [end]
    return zip(starts, ends).compactMap { start, end in start < end ? start..<end : nil }
  }
}

extension Span {
  fileprivate func cut(to gap: Range<Date>) -> Span? {
    guard lastSeen >= gap.lowerBound, firstSeen < gap.upperBound else { return nil }
    var part = self
    part.firstSeen = max(firstSeen, gap.lowerBound)
    part.lastSeen = min(lastSeen, gap.upperBound)
    return part
  }
}
