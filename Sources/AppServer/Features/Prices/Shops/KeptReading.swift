import API
import Database
import Foundation
import Runtime
import ScraperContract

/// The last reading of a page that came with an `ETag`. It stands in for the page while the shop
/// says that is the same.
struct KeptReading: Codable, Sendable {
  /// A shop that forgets to change its tag can hide a new price for no longer than this.
  private static let lifetime: TimeInterval = .days(1)

  let request: ScrapeRequest
  let reading: Reading
  /// The shop once sent another price under the same tag, so its tags for this page mean nothing.
  var isMisleading = false

  /// For a statement that has `product_check`: the kept reading, and whether it is young enough to
  /// ask with.
  static func columns(now: Date) -> SQL {
    """
    (SELECT kept FROM kept_reading WHERE product_id = product_check.product_id) AS kept,
    EXISTS (SELECT FROM kept_reading WHERE product_id = product_check.product_id
      AND read_at > \(now - lifetime)) AS is_kept_fresh
    """
  }

  func answers(_ request: ScrapeRequest) -> Bool {
    !isMisleading && request == self.request && reading.reader == Reading.currentReader
  }

  /// Call with each reading, since one that came without a tag outdates the kept one too.
  static func note(
    _ reading: Reading,
    for request: ScrapeRequest,
    of product: Product.ID,
    after old: KeptReading?,
    now: Date,
    in db: Database
  ) async throws {
    let isReplayed = reading.fetch?.httpStatus == 304
    guard !isReplayed, old?.isMisleading != true else { return }
    guard let etag = reading.fetch?.etag else {
      if old != nil {
        try await db.execute("DELETE FROM kept_reading WHERE product_id = \(product)")
      }
      return
    }
    var kept = KeptReading(request: request, reading: reading)
    if let old, old.answers(request), old.reading.fetch?.etag == etag {
      kept.isMisleading = old.reading.price != reading.price || old.reading.status != reading.status
    }
    try await db.execute(
      """
      INSERT INTO kept_reading (product_id, kept, read_at) SELECT id, \(json: kept), \(now)
      FROM product WHERE id = \(product)
      ON CONFLICT (product_id) DO UPDATE SET kept = excluded.kept, read_at = excluded.read_at
      """
    )
  }
}
