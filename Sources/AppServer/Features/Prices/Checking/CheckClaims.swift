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

  static func firstDue(of product: Product.ID) -> SQL {
    """
    coalesce((SELECT min(next_check_at) FROM price_history WHERE product_id = \(product)),
      'infinity')
    """
  }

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
    let wasFinished = try await tx.affectsRow(
      """
      UPDATE product_check SET claim = NULL, claimant = NULL, attempts = 0, asked_by = NULL,
        next_check_at = \(Self.firstDue(of: claim.product.id))
      WHERE \(row(of: claim))
      """
    )
    return wasFinished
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
