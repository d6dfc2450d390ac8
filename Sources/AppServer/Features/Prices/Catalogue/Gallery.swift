import API
import Database
import Jobs
import Media
import Service
import ShopLink

/// Fetches a product's images once, so that its shop never sees who is browsing.
struct Gallery: Sendable {
  static let size = 6
  static let job = JobKind<Product.ID>(
    "product-images",
    concurrency: 2,
    attempts: 4,
    timeLimit: 300
  )

  private struct Wanted: Decodable {
    let shop: String
    let imageUrls: [String]
  }

  let db: Database
  let media: Media
  let budget: ShopBudget

  func fetch(_ job: Job<Product.ID>) async throws {
    guard
      let wanted: Wanted = try await db.first(
        """
        SELECT product_check.shop, image_urls FROM product JOIN product_check ON product_id = id
        WHERE id = \(job.work)
        """
      )
    else { return }
    var pictures: [Picture.ID] = []
    var outage: (any Error)?
    for url in wanted.imageUrls {
      // Most images come from another host, which has no budget.
      if (try? ShopLink(text: url)).map(ShopBudget.name) == wanted.shop,
        try await budget.waitForTurn(at: wanted.shop, patience: 30) != .taken
      {
        throw JobFailure.postponed(seconds: 600)
      }
      do {
        let picture = try await media.fetch(url, as: .fitting(1000))
        if !pictures.contains(picture) { pictures.append(picture) }
        try await db.execute(
          """
          UPDATE product SET images = \(pictures)
          WHERE id = \(job.work) AND cardinality(images) < \(pictures.count)
          """
        )
      } catch is Problem {
        continue
      } catch {
        try Task.checkCancellation()
        outage = error
      }
    }
    if let outage, !job.isLastAttempt { throw outage }
  }
}
