import API
import Accounts
import Database
import Foundation
import Households
import Money
import Service

/// A row of `product_list`.
struct ListRecord: Decodable, Sendable {
  let id: ProductList.ID
  let userID: User.ID
  let owner: String
  let name: String
  let isWishList: Bool
  let household: Bool
  let sealedLink: Data?
  /// The viewer's, or else the owner's.
  let homeCurrency: Currency
  /// The viewer is its owner, or sees it through the household.
  let isAtHome: Bool

  func takesItems(from user: User.ID?) -> Bool { user == userID || (isAtHome && !isWishList) }
}

/// The lists that one viewer may see and change.
struct ListTable {
  static let mostItems = 2000

  let viewer: User.ID?
  let db: any SQLRunner

  /// What someone added leaves the list with them: when they leave the household, or it no longer
  /// shares the list.
  static func items(of list: SQL) -> SQL {
    """
    SELECT item.* FROM list_item AS item JOIN product_list AS list ON list.id = item.list_id
    WHERE list.id = \(list)
      AND (item.user_id = list.user_id OR household
      AND item.user_id IN (\(Households.housemates(of: "list.user_id"))))
    """
  }

  private var isAtHome: SQL {
    """
    (list.user_id = \(viewer) OR household
      AND list.user_id IN (\(Households.housemates(of: "\(viewer)"))))
    """
  }

  func all() async throws -> [ListRecord] {
    try await records(
      where: "list.user_id IN (\(Households.housemates(of: "\(viewer)"))) AND \(isAtHome)"
    )
  }

  func list(_ id: ProductList.ID, code: String? = nil) async throws -> ListRecord {
    try await records(where: "list.id = \(id) AND (\(isAtHome) OR link_hash = \(code?.tokenHash))")
      .first
      .orNotFound(.noSuchList)
  }

  func list(code: String) async throws -> ListRecord {
    try await records(where: "link_hash = \(code.tokenHash)").first.orNotFound(.noSuchSharedList)
  }

  func ownList(_ id: ProductList.ID) async throws -> ListRecord {
    let list = try await list(id)
    guard list.userID == viewer else {
      throw Problem(403, "not-allowed", .listOwnerOnly(owner: list.owner))
    }
    return list
  }

  /// The viewer tracks the product.
  func add(_ product: Product.ID, to id: ProductList.ID, now: Date) async throws {
    try await ensureOpen(id)
    guard
      try await db.one("SELECT count(*) < \(Self.mostItems) FROM list_item WHERE list_id = \(id)")
    else {
      throw Problem(409, "full", .tooManyProductsInList(limit: Self.mostItems))
    }
    try await db.execute(
      """
      INSERT INTO list_item (list_id, user_id, product_id, added_at)
      VALUES (\(id), \(viewer), \(product), \(now))
      ON CONFLICT DO NOTHING
      """
    )
  }

  func remove(_ product: Product.ID, from id: ProductList.ID) async throws {
    try await ensureOpen(id)
    try await db.execute("DELETE FROM list_item WHERE list_id = \(id) AND product_id = \(product)")
  }

  private func ensureOpen(_ id: ProductList.ID) async throws {
    let list = try await list(id)
    guard list.takesItems(from: viewer) else {
      throw Problem(403, "not-allowed", .wishListOwnerOnly(owner: list.owner))
    }
  }

  private func records(where condition: SQL) async throws -> [ListRecord] {
    try await db.rows(
      """
      SELECT list.id, list.user_id, username AS owner, list.name, is_wish_list, household,
        sealed_link,
        coalesce((SELECT home_currency FROM account WHERE id = \(viewer)),
        home_currency) AS home_currency, coalesce(\(isAtHome), false) AS is_at_home
      FROM product_list AS list JOIN account ON account.id = list.user_id
      WHERE disabled_at IS NULL AND \(condition) ORDER BY list.created_at, list.id
      """
    )
  }
}
