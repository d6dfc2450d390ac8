import API
import Service

/// Knows products at shops, and their prices.
public protocol ListingSource: Sendable {
  /// As `user` sees them, by the id that was asked for. One that the user does not track is left
  /// out.
  func listings(_ ids: [Product.ID], of user: User.ID) async throws -> [Product.ID: ListingBrief]
}

/// How other modules point at tracked products. While Prices is switched off, it finds none.
public struct Listings: Sendable {
  public let sources = ModuleList<any ListingSource>()

  public init() {}

  public func find(_ ids: [Product.ID], of user: User.ID) async throws -> [Product.ID: ListingBrief]
  {
    guard let source = sources.all.first, !ids.isEmpty else { return [:] }
    return try await source.listings(ids, of: user)
  }

  /// A 422 that names `field`, unless the user tracks them all.
  public func requireTracked(_ ids: [Product.ID], by user: User.ID, field: String) async throws {
    guard try await find(ids, of: user).count == Set(ids).count else {
      throw Problem.invalid(field, "must name products that you track", .productsNotTracked)
    }
  }
}
