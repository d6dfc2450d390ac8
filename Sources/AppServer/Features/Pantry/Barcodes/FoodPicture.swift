import API
import Database
import Jobs
import Media

/// A catalogue's picture of a product. A scan does not wait for it.
struct FoodPicture: Codable, Sendable {
  static let job = JobKind<FoodPicture>("pantry-picture", attempts: 3)

  let barcode: String
  let url: String

  func fetch(with media: Media, db: Database) async throws {
    do {
      let picture = try await media.fetch(url, as: .fitting(400))
      try await db.execute(
        """
        UPDATE barcode_entry
        SET picture_id = \(picture)
        WHERE barcode = \(barcode) AND source_url IS NOT NULL
        """
      )
    } catch let problem as Problem where problem.status == 422 {
      // The picture is gone, and the product does without.
    }
  }
}
