import API
import Accounts
import Database
import Foundation
import Localization
import Money
import Runtime
import Service
import ShopLink

/// The prices module's part of an account.
struct PriceData: PersonalData {
  struct Part: Codable {
    struct Bought: Codable {
      let url: String
      let paid: Money
      let boughtOn: Day
      let returnUntil: Day
    }

    struct Group: Codable {
      let name: String
      let rule: AlertRule
      let urls: [String]
      let unit: UnitCost.Unit?
    }

    struct Comment: Codable {
      let url: String
      let text: String
      let createdAt: Date
    }

    /// A way of reading that is the user's own.
    struct Method: Codable {
      let url: String
      let selector: String?
      let render: Bool
    }

    let defaultRule: AlertRule
    let backInStock: Bool?
    let minimumDrop: Double?
    let `private`: Bool?
    let methods: [Method]?
    let shopSelectors: [ShopSelector]?
    let purchases: [Bought]
    let comparisons: [Group]
    let comments: [Comment]
  }

  private struct Trackings: PersonalList {
    let name = "trackings"
    let transfer: TrackingTransfer

    func export(
      of user: User.ID,
      in tx: Transaction,
      to write: (PortableTracking) throws -> Void
    ) async throws {
      try await transfer.export(of: user, in: tx, to: write)
    }

    func restore(_ item: PortableTracking, for user: User.ID, in tx: Transaction) async throws {
      var tracking = item
      // This Magpie's floor may be higher than the other's.
      let floor = transfer.catalogue.schedule.shortestMinutes
      if let minutes = tracking.settings?.intervalMinutes?.value {
        tracking.settings?.intervalMinutes = .value(max(minutes, floor))
      }
      _ = try await transfer.take(tracking, for: user, isPrivate: nil, in: tx)
    }
  }

  let name = "prices"
  let transfer: TrackingTransfer
  let purchases: Purchases
  let comparisons: Comparisons
  let throttle: Throttle
  var longList: (any PersonalList)? { Trackings(transfer: transfer) }

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    let preferences = try await PricePreferences(of: user, in: tx)
    return try await Part(
      defaultRule: preferences.defaultRule,
      backInStock: preferences.backInStock,
      minimumDrop: preferences.minimumDrop,
      private: preferences.private,
      methods: tx.rows(
        """
        SELECT url, selector, render FROM price_history JOIN product ON product.id = product_id
        WHERE owner = \(user) AND has_method ORDER BY url
        """
      ) as [Part.Method],
      shopSelectors: OwnShopSelectors.all(of: user, in: tx),
      purchases: tx.rows(
        """
        SELECT url, paid, paid_currency, bought_on, return_until FROM purchase
        JOIN product ON product.id = product_id
        WHERE user_id = \(user) ORDER BY purchase.created_at
        """
      ),
      comparisons: tx.rows(
        """
        SELECT name, rule, unit, ARRAY(SELECT url FROM comparison_member JOIN product
          ON product.id = product_id WHERE comparison_id = comparison.id ORDER BY url) AS urls
        FROM comparison WHERE user_id = \(user) ORDER BY created_at
        """
      ),
      comments: tx.rows(
        """
        SELECT url, text, comment.created_at FROM product_comment AS comment
        JOIN product ON product.id = product_id
        WHERE user_id = \(user) ORDER BY comment.created_at
        """
      )
    )
  }

  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    let now = transfer.context.clock.now
    func product(_ url: String) async throws -> LockedProduct {
      try await transfer.product(at: url, for: user, in: tx)
    }
    var preferences = PricePreferencesUpdate(
      defaultRule: part.defaultRule,
      backInStock: part.backInStock
    )
    preferences.minimumDrop = part.minimumDrop
    preferences.private = part.private
    try await preferences.store(for: user, in: tx)
    for method in part.methods ?? [] {
      let product = try await product(method.url)
      var own = try await product.ownHistory(of: user)
      let selector = try method.selector?.checked("methods.selector", length: 1...500)
      try await product.setMethod(
        ReadingMethod(selector: selector, render: method.render),
        of: &own
      )
    }
    for given in part.shopSelectors ?? [] {
      let shop = try given.shop.checked("shopSelectors.shop", length: 1...255)
      let selector = try given.selector?.checked("shopSelectors.selector", length: 1...500)
      try await OwnShopSelectors.store(
        ReadingMethod(selector: selector, render: given.render),
        of: shop,
        for: user,
        in: tx
      )
      for id in try await OwnShopSelectors.products(of: user, at: shop, in: tx) {
        _ = try await transfer.catalogue.lock(id, in: tx)?.ownHistory(of: user)
      }
    }
    for bought in part.purchases {
      let id = try await product(bought.url).id
      let same: SQL =
        "product_id = \(id) AND bought_on = \(bought.boughtOn) AND paid = \(bought.paid.amount)"
      guard try await Purchases.records(of: user, where: same, in: tx).isEmpty else { continue }
      try await purchases.store(
        .init(
          productID: id,
          paid: bought.paid,
          boughtOn: bought.boughtOn,
          returnUntil: bought.returnUntil,
          createdAt: now
        ),
        for: user,
        in: tx
      )
    }
    for group in part.comparisons where group.urls.count >= 2 {
      guard
        try await ComparisonRecord.all(where: "user_id = \(user) AND name = \(group.name)", in: tx)
          .isEmpty
      else {
        continue
      }
      var ids: [Product.ID] = []
      for url in group.urls { ids.append(try await product(url).id) }
      _ = try await comparisons.create(
        NewComparison(productIds: ids, name: group.name, rule: group.rule),
        unit: group.unit,
        for: user,
        in: tx
      )
    }
    // They are public, so they are posted as any other: now, and within the limit.
    for comment in try await unposted(among: part.comments, by: user, in: tx) {
      guard try await throttle.hasRoom(in: .comments, of: user, tx) else { break }
      let product = try await product(comment.url)
      try await product.reveal(to: user, isPrivate: false)
      try await tx.execute(
        """
        INSERT INTO product_comment (id, product_id, user_id, text, created_at)
        SELECT gen_random_uuid(), \(product.id), \(user), \(comment.text),
          \(transfer.context.clock.now)
        WHERE NOT EXISTS (SELECT FROM product_comment WHERE product_id = \(product.id)
          AND user_id = \(user) AND text = \(comment.text))
        """
      )
    }
  }

  func omission(
    from part: Part,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LocalizedText? {
    let count = try await unposted(among: part.comments, by: user, in: tx).count
    guard count > 0 else { return nil }
    return LocalizedText(
      "Comments past the hourly limit were left out: {number}. Import the file again later.",
      ["number": count]
    )
  }

  private func unposted(
    among comments: [Part.Comment],
    by user: User.ID,
    in tx: Transaction
  ) async throws -> [(url: String, text: String)] {
    let given = try comments.map { comment in
      (
        url: try Catalogue.link(comment.url).url,
        text: try comment.text.checked("comments.text", length: 1...2000)
      )
    }
    let places: [Int] = try await tx.rows(
      """
      SELECT place
      FROM unnest(\(given.map(\.url)), \(given.map(\.text))) WITH ORDINALITY AS given (url, text,
        place)
      WHERE NOT EXISTS (
        SELECT FROM product_alias AS alias JOIN product_comment AS posted USING (product_id)
        WHERE alias.url = given.url AND user_id = \(user) AND posted.text = given.text)
      ORDER BY place
      """
    )
    return places.map { given[$0 - 1] }
  }

  /// Comments stay, without their author. A product that only this user knew of goes.
  func erase(_ user: User.ID, in tx: Transaction) async throws {
    try await tx.execute("DELETE FROM price_alert WHERE user_id = \(user)")
    try await tx.execute(
      """
      DELETE FROM product
      WHERE id IN (SELECT product_id FROM product_access WHERE user_id = \(user))
        AND NOT EXISTS (SELECT FROM listing WHERE product_id = id)
        AND NOT EXISTS (SELECT FROM product_access WHERE product_id = id AND user_id <> \(user))
      """
    )
  }
}
