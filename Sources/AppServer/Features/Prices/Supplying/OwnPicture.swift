import API
import Database
import Jobs
import Media

/// The picture that a user's page names. A shop that refuses the server often serves its pictures
/// to anyone.
struct OwnPicture: Codable, Sendable {
  static let job = JobKind<OwnPicture>(
    "supplied-picture",
    concurrency: 1,
    attempts: 1,
    timeLimit: 120
  )

  let user: User.ID
  let product: Product.ID
  let url: String

  func fetch(with media: Media, db: Database) async throws {
    do {
      let picture = try await media.fetch(url, as: .fitting(1000))
      try await db.execute(
        """
        UPDATE product_access SET picture = \(picture)
        WHERE user_id = \(user) AND product_id = \(product)
        """
      )
    } catch {
      // The product does without, until the server reads its page.
      try Task.checkCancellation()
    }
  }
}
