import API
import Accounts
import Database
import Service

enum BuiltInCategory: String, CaseIterable, SQLValue {
  case music, video, shopping, tech, other
}

/// The five built-in categories, and each user's own.
struct Categories: Sendable {
  private static let mostPerUser = 100
  private static let palette = ["#8b5cd6", "#14a3a3", "#c257a6", "#8a9a1b", "#b5653a", "#5566c9", "#c9a50e"]

  let db: Database

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionCategoryRoutes.list) { call in
      let user = try await db.user(call.user)
      return try await call.page.slice(of: Self.all(where: Self.open(to: user.id), language: user.language, in: db))
    }
    routes.on(SubscriptionCategoryRoutes.create) { call in
      try await db.transaction {
        try await Self.save(name: call.input.name, color: call.input.color, for: call.user, in: $0)
      }
    }
    routes.on(SubscriptionCategoryRoutes.update) { call in
      try await db.transaction { tx in
        let old = try await Self.own(call.path, of: call.user, in: tx)
        return try await Self.save(
          old.id, name: call.input.name ?? old.name, color: call.input.color ?? old.color, for: call.user, in: tx)
      }
    }
    routes.perform(SubscriptionCategoryRoutes.delete) { call in
      try await db.transaction { tx in
        let (id, other) = try await (Self.own(call.path, of: call.user, in: tx).id, Self.id(of: .other, in: tx))
        try await tx.execute("DELETE FROM subscription_category WHERE id = \(id)")
        try await tx.execute("UPDATE subscription SET category_id = \(other) WHERE category_id = \(id)")
      }
    }
  }

  static func all(where condition: SQL, language: Language = .en, in db: some SQLRunner) async throws
    -> [SubscriptionCategory]
  {
    try await db.rows(
      """
      SELECT id, coalesce(CASE WHEN \(language == .it) THEN name_it END, name) AS name, color, user_id IS NULL AS is_built_in
      FROM subscription_category WHERE \(condition)
      ORDER BY built_in IS NOT DISTINCT FROM 'other', is_built_in DESC, 2
      """)
  }

  static func id(of category: BuiltInCategory, in db: some SQLRunner) async throws -> SubscriptionCategory.ID {
    try await db.one("SELECT id FROM subscription_category WHERE built_in = \(category)")
  }

  static func isOpen(_ id: SubscriptionCategory.ID, to user: User.ID, in tx: Transaction) async throws -> Bool {
    try await tx.execute("SELECT FROM subscription_category WHERE id = \(id) AND \(open(to: user)) FOR KEY SHARE") == 1
  }

  static func findOrAdd(_ name: String, color: String? = nil, for user: User.ID, in tx: Transaction) async throws
    -> SubscriptionCategory.ID
  {
    if let known = try await named(name, for: user, in: tx) { return known }
    return try await save(name: name, color: color, for: user, in: tx).id
  }

  private static func open(to user: User.ID) -> SQL { "(user_id IS NULL OR user_id = \(user))" }

  private static func own(_ id: SubscriptionCategory.ID, of user: User.ID, in tx: Transaction) async throws
    -> SubscriptionCategory
  {
    try await all(where: "id = \(id) AND user_id = \(user)", in: tx).first.orNotFound("category of your own")
  }

  private static func named(_ name: String, for user: User.ID, in tx: Transaction) async throws -> SubscriptionCategory
    .ID?
  {
    try await tx.lock("subscriptions of \(user)")
    return try await all(where: "\(open(to: user)) AND lower(\(name)) IN (lower(name), lower(name_it))", in: tx).first?
      .id
  }

  private static func save(
    _ id: SubscriptionCategory.ID = .init(), name: String, color: String?, for user: User.ID, in tx: Transaction
  ) async throws -> SubscriptionCategory {
    let name = try name.checked("name", length: 1...50)
    guard try await named(name, for: user, in: tx) ?? id == id else {
      throw Problem(409, "name-taken", "There is already a category of this name.", field: "name")
    }
    let others: Int = try await tx.one(
      "SELECT count(*) FROM subscription_category WHERE user_id = \(user) AND id <> \(id)")
    guard others < mostPerUser else {
      throw Problem(409, "too-many", "You can have \(mostPerUser) categories at most.")
    }
    let color = color?.lowercased() ?? palette[others % palette.count]
    guard color.utf8.count == 7, color.first == "#", color.dropFirst().allSatisfy(\.isHexDigit), color.count == 7 else {
      throw Problem.invalid("color", "must be written like #1f77b4")
    }
    try await tx.execute(
      """
      INSERT INTO subscription_category (id, user_id, name, color) VALUES (\(id), \(user), \(name), \(color))
      ON CONFLICT (id) DO UPDATE SET name = excluded.name, color = excluded.color
      """)
    return SubscriptionCategory(id: id, name: name, color: color, isBuiltIn: false)
  }
}
