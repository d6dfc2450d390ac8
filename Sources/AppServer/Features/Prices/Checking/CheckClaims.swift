import API
import Database
import Foundation
import Jobs
import Runtime
import Service

/// The right to check one product.
struct CheckClaim: Decodable, Sendable {
  /// For a statement that has `product_check` and `product`.
  static func columns(now: Date) -> SQL {
    """
    \(ProductRecord.columns), product_check.shop AS budget, claim AS token, attempts,
    asked_by IS NOT DISTINCT FROM 'user' AS is_requested, \(KeptReading.columns(now: now))
    """
  }

  let product: ProductRecord
  /// The name of the shop's budget.
  let budget: String
  let token: UUID
  /// This one included. More than one means that the checks before it never ended.
  let attempts: Int
  let isRequested: Bool
  let kept: KeptReading?
  let isKeptFresh: Bool
}

/// Hands out and takes back claims. They are counted when they are made, so that a check that kills
/// its process counts.
struct CheckClaims: Sendable {
  /// A check that someone is waiting for. It goes ahead of the scheduled ones.
  static let job = JobKind<Product.ID>(
    "check-product",
    concurrency: 6,
    share: 4,
    attempts: 3,
    timeLimit: 600
  )
  /// After so many that never ended, the product is parked.
  static let attemptsAllowed = 3
  private static let pauseAfterFault: TimeInterval = 300

  let context: Context
  /// How long one step of a check can take, in seconds.
  let lease: TimeInterval

  static func request(_ product: Product.ID, now: Date, in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE product_check SET next_check_at = least(next_check_at, \(now)), asked_by = 'user'
      WHERE product_id = \(product)
      """
    )
    try await job.enqueue(product, key: product.description, in: tx)
  }

  /// When the first of its histories is due, for a statement that has `product_check`.
  static let firstDue: SQL = """
    coalesce((SELECT min(next_check_at) FROM price_history
      WHERE product_id = product_check.product_id), 'infinity')
    """

  /// The assignment that copies the public history's state, or else the latest one's, to
  /// `product_check`, where updates and the administrator look.
  static let copyingState: SQL = """
    (status, cause, message, checked_at, read_at, failing_since) = (
      SELECT status, cause, message, checked_at, read_at, failing_since FROM price_history
      WHERE product_id = product_check.product_id
      ORDER BY owner IS NULL DESC, checked_at DESC NULLS LAST LIMIT 1)
    """

  private static let finishing: SQL =
    "claim = NULL, claimant = NULL, attempts = 0, asked_by = NULL, next_check_at = \(firstDue)"

  /// The assignments that claim a row of `product_check`.
  func claiming() throws -> SQL {
    """
    claim = gen_random_uuid(), claimant = \(try context.processSession.claimant()),
      attempts = attempts + 1, \(renewing)
    """
  }

  /// Nil when it is not due, or someone else has it.
  func claim(_ product: Product.ID) async throws -> CheckClaim? {
    try await context.db.first(
      """
      UPDATE product_check SET \(claiming()) FROM product
      WHERE product_id = \(product) AND id = product_id AND next_check_at <= \(context.clock.now)
        AND claim_is_free(claimant, lease_until)
      RETURNING \(CheckClaim.columns(now: context.clock.now))
      """
    )
  }

  /// False when the claim was lost meanwhile.
  func renew(_ claim: CheckClaim, in tx: Transaction) async throws -> Bool {
    try await tx.affectsRow("UPDATE product_check SET \(renewing) WHERE \(row(of: claim))")
  }

  /// False when the claim was lost meanwhile.
  func finish(_ claim: CheckClaim, in tx: Transaction) async throws -> Bool {
    try await tx.affectsRow("UPDATE product_check SET \(Self.finishing) WHERE \(row(of: claim))")
  }

  /// Locks the products whose claims still hold, and passes over those that would mean a wait.
  func lockFree(among claims: [CheckClaim], in tx: Transaction) async throws -> Set<Product.ID> {
    let ids: [Product.ID] = try await tx.rows(
      """
      SELECT id FROM unnest(\(few: claims.map(\.product.id)), \(claims.map(\.token)))
        AS held (product_id, claim)
      JOIN product_check USING (product_id, claim) JOIN product ON id = product_id
      FOR NO KEY UPDATE OF product, product_check SKIP LOCKED
      """
    )
    return Set(ids)
  }

  /// For products that `lockFree` gave, once their histories are saved.
  func finish(locked products: [Product.ID], in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE product_check SET \(Self.finishing), \(Self.copyingState)
      FROM unnest(\(few: products)) AS finished WHERE product_id = finished
      """
    )
  }

  /// A check that was only interrupted, or kept waiting for a lock, gets its attempt back.
  func abandon(_ claim: CheckClaim, after error: any Error) async {
    let refund: SQL = "attempts = attempts - 1"
    let pause: SQL = "next_check_at = \(context.clock.now + Self.pauseAfterFault)"
    let wasHeldUp = (error as? DatabaseError)?.isTimeout == true
    let change: SQL =
      if Task.isCancelled { refund } else if wasHeldUp { "\(refund), \(pause)" } else { pause }
    let release: SQL =
      "UPDATE product_check SET claim = NULL, claimant = NULL, \(change) WHERE \(row(of: claim))"
    // A task of its own, because this one may be cancelled.
    _ = await Task { try await context.db.execute(release) }.result
  }

  private var renewing: SQL { "lease_until = clock_timestamp() + \(lease) * interval '1 second'" }

  private func row(of claim: CheckClaim) -> SQL {
    "product_id = \(claim.product.id) AND claim = \(claim.token)"
  }
}
