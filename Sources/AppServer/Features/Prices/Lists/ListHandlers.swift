import API
import Accounts
import Crypto
import Database
import Foundation
import Runtime
import Service

/// Making and sharing lists, and reserving gifts on them.
struct ListHandlers: Sendable {
  private static let mostLists = 100

  let context: Context
  let views: ListViews

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ListRoutes.all) { call in try await summaries(for: call.user, page: call.page) }
    routes.on(ListRoutes.get) { call in
      try await list(call.path, code: call.input.code, for: call.user)
    }
    routes.on(ListRoutes.shared) { call in
      try await views.view(of: table(for: nil).list(code: call.path), for: nil)
    }
    routes.on(ListRoutes.create) { call in
      try await list(
        db.transaction { tx in try await create(call.input, for: call.user, in: tx) },
        for: call.user
      )
    }
    routes.on(ListRoutes.update) { call in
      try await update(table(for: call.user).ownList(call.path).id, with: call.input, in: db)
      return try await list(call.path, for: call.user)
    }
    routes.perform(ListRoutes.delete) { call in
      try await db.execute(
        "DELETE FROM product_list WHERE id = \(table(for: call.user).ownList(call.path).id)"
      )
    }
    routes.perform(ListRoutes.removeItem) { call in
      try await table(for: call.user).remove(call.path.second, from: call.path.first)
    }
    routes.on(ListRoutes.share) { call in
      try await setLink(SecureRandom.token(), of: call.path, by: call.user)
      return try await list(call.path, for: call.user)
    }
    routes.perform(ListRoutes.revoke) { call in try await setLink(nil, of: call.path, by: call.user)
    }
    routes.perform(ListRoutes.reserve) { call in
      try await reserve(call.path.second, on: wishList(in: call), for: call.user)
    }
    routes.perform(ListRoutes.release) { call in
      let list = try await wishList(in: call)
      try await db.execute(
        """
        DELETE FROM gift_reservation
        WHERE list_id = \(list) AND product_id = \(call.path.second) AND user_id = \(call.user)
        """
      )
    }
  }

  func create(
    _ new: SaveProductList,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> ProductList.ID {
    guard new.name != nil else { throw Problem.invalid("name", "is required", .required) }
    guard
      try await tx.one(
        "SELECT count(*) < \(Self.mostLists) FROM product_list WHERE user_id = \(user)"
      )
    else {
      throw Problem(
        409,
        "full",
        .tooManyLists(limit: Self.mostLists),
        detail: "You may have \(Self.mostLists) lists at most."
      )
    }
    let id = ProductList.ID()
    try await tx.execute(
      """
      INSERT INTO product_list (id, user_id, name, created_at)
      VALUES (\(id), \(user), '', \(context.clock.now))
      """
    )
    try await update(id, with: new, in: tx)
    return id
  }

  private func table(for viewer: User.ID?) -> ListTable { ListTable(viewer: viewer, db: db) }

  private func list(
    _ id: ProductList.ID,
    code: String? = nil,
    for user: User.ID
  ) async throws -> ProductList {
    try await views.view(of: table(for: user).list(id, code: code), for: user)
  }

  private func summaries(for user: User.ID, page: PageRequest) async throws -> Page<ProductList> {
    let records = try await table(for: user).all()
    let shown = try page.slice(of: Array(records.indices))
    return Page(
      items: try await views.summaries(of: shown.items.map { records[$0] }, for: user),
      next: shown.next
    )
  }

  private func update(
    _ id: ProductList.ID,
    with change: SaveProductList,
    in db: some SQLRunner
  ) async throws {
    try await db.execute(
      """
      UPDATE product_list
      SET name = coalesce(\(change.name?.checked("name", length: 1...100)), name),
        is_wish_list = coalesce(\(change.isWishList), is_wish_list),
        household = coalesce(\(change.household), household)
      WHERE id = \(id)
      """
    )
  }

  private func setLink(_ code: String?, of id: ProductList.ID, by user: User.ID) async throws {
    let list = try await table(for: user).ownList(id)
    let sealed = code.map { Data(context.secrets.seal(Array($0.utf8))) }
    try await db.execute(
      """
      UPDATE product_list SET link_hash = \(code?.tokenHash), sealed_link = \(sealed)
      WHERE id = \(list.id)
      """
    )
  }

  /// The owner is refused before any reservation is looked at, so the answer tells them nothing.
  private func wishList(
    in call: Call<ListRoutes.ItemPath, ListAccess>
  ) async throws -> ProductList.ID {
    let list = try await table(for: call.user).list(call.path.first, code: call.input.code)
    guard list.isWishList, try list.userID != call.user else {
      throw Problem(409, "no-gift", .notAGift)
    }
    return list.id
  }

  private func reserve(
    _ product: Product.ID,
    on list: ProductList.ID,
    for user: User.ID
  ) async throws {
    let holder: User.ID = try await db.first(
      """
      INSERT INTO gift_reservation AS known (list_id, product_id, user_id)
      SELECT list_id, product_id, \(user) FROM (\(ListTable.items(of: "\(list)"))) AS item
      WHERE product_id = \(product) LIMIT 1
      ON CONFLICT (list_id, product_id) DO UPDATE SET user_id = known.user_id RETURNING user_id
      """
    ).orNotFound(.noSuchItem, detail: "There is no such item on this list.")
    guard holder == user else {
      throw Problem(409, "reserved", .giftReserved)
    }
  }
}
