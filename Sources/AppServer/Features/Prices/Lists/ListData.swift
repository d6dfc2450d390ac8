import API
import Database
import Runtime
import Service

/// A user's lists in their account's export. It is restored after their trackings.
struct ListData: PersonalData {
  struct Part: Codable {
    struct List: Codable {
      let name: String
      let isWishList: Bool
      let household: Bool
      let urls: [String]
    }

    /// What the user reserved for others. It is not restored, since those lists stay behind.
    struct Gift: Codable {
      let list: String
      let url: String
    }

    let lists: [List]
    let reservedGifts: [Gift]
  }

  let name = "productLists"
  let lists: ListHandlers

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    try await Part(
      lists: tx.rows(
        """
        SELECT name, is_wish_list, household, ARRAY(
          SELECT url FROM list_item AS item JOIN product ON product.id = product_id
          WHERE list_id = list.id AND item.user_id = \(user) ORDER BY added_at, url) AS urls
        FROM product_list AS list WHERE user_id = \(user) ORDER BY created_at, name
        """
      ),
      reservedGifts: tx.rows(
        """
        SELECT list.name AS list, url FROM gift_reservation AS gift
        JOIN product_list AS list ON list.id = list_id JOIN product ON product.id = product_id
        WHERE gift.user_id = \(user) ORDER BY 1, 2
        """
      )
    )
  }

  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    for list in part.lists {
      let known: ProductList.ID? = try await tx.first(
        "SELECT id FROM product_list WHERE user_id = \(user) AND name = \(list.name)"
      )
      let new = SaveProductList(
        name: list.name,
        isWishList: list.isWishList,
        household: list.household
      )
      let id = if let known { known } else { try await lists.create(new, for: user, in: tx) }
      let tracked: [Product.ID] = try await tx.rows(
        """
        SELECT product_id FROM product_alias JOIN tracking USING (product_id)
        WHERE user_id = \(user) AND url = ANY(\(list.urls))
        """
      )
      for product in tracked {
        try await ListTable(viewer: user, db: tx).add(product, to: id, now: lists.context.clock.now)
      }
    }
  }

  func erase(_ user: User.ID, in tx: Transaction) {}
}
