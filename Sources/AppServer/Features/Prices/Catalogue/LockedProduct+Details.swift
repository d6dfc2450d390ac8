import API
import Database
import Jobs
import ScraperContract
import ShopLink

extension ProductRecord {
  /// Whether a reading for `history` should write the title and the other details. Those of a
  /// listed product come from its public history, so that they do not depend on one user's way of
  /// reading.
  func wantsDetails(from history: PriceHistory) -> Bool {
    guard hasDetails else { return true }
    guard history.isPublic || !isListed else { return false }
    return !history.wasRead || describedBy < Reading.currentReader
  }
}

extension Reading {
  /// Padded, so that a UPC and the same EAN match.
  var paddedGTIN: String? {
    gtin?.storable(14).map { String(repeating: "0", count: 14 - $0.count) + $0 }
  }
}

extension LockedProduct {
  /// What those who follow `history` call the product.
  func title(in history: PriceHistory) async throws -> String {
    guard !history.wasRead else { return record.title }
    return try await tx.first(
      """
      SELECT name FROM product_access
      WHERE product_id = \(id) AND user_id = \(history.owner) AND name IS NOT NULL
      """
    )
      ?? record.linkName
  }

  func describe(from reading: Reading) async throws {
    let images = (reading.images ?? []).prefix(Gallery.size).compactMap {
      $0.storable(ShopLink.maximumLength)
    }
    record.title = reading.title?.storable(500) ?? record.title
    record.hasDetails = true
    record.describedBy = Reading.currentReader
    let lacksImages: Bool = try await tx.one(
      """
      UPDATE product
      SET has_details = true, described_by = \(record.describedBy), title = \(record.title),
        gtin = \(reading.paddedGTIN), brand = \(reading.brand?.storable(200)),
        category_path = \(reading.category?.storable(500)),
        department = \(reading.department?.rawValue),
        description = \(reading.description?.storable(10000)),
        image_urls = CASE WHEN images = '{}' THEN \(images) ELSE image_urls END
      WHERE id = \(id) RETURNING images = '{}'
      """
    )
    if lacksImages, !images.isEmpty {
      try await Gallery.job.enqueue(id, key: id.description, in: tx)
    }
  }

  /// Gives search and the category lists what the public history knows.
  func publishDetails(wasRead: Bool) async throws {
    guard wasRead else {
      try await tx.execute(
        """
        UPDATE listing
        SET search = folded(\(record.linkName)), title_length = length(\(record.linkName))
        WHERE product_id = \(id)
        """
      )
      return
    }
    let path: String? = try await tx.first("SELECT category_path FROM product WHERE id = \(id)")
    var category = path.flatMap(Category.init)
    if category?.id == "" { category = nil }
    if let category {
      try await tx.execute(
        """
        INSERT INTO category (id, name) VALUES (\(category.id), \(category.name))
        ON CONFLICT DO NOTHING
        """
      )
    }
    try await tx.execute(
      """
      UPDATE listing
      SET search = product.search, title_length = length(title), category = \(category?.id),
        department = product.department
      FROM product WHERE product_id = \(id) AND id = product_id
      """
    )
  }
}
