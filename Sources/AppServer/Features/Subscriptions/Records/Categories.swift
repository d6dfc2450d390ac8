import API
import Accounts
import Database
import Localization
import Service

/// The five built-in categories, and each user's own.
struct Categories: Sendable {
  private static let mostPerUser = 100
  private static let palette = [
    "#8b5cd6", "#14a3a3", "#c257a6", "#8a9a1b", "#b5653a", "#5566c9", "#c9a50e",
  ]

  let db: Database

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionCategoryRoutes.list) { call in
      let user = try await db.user(call.user)
      return try await call.page.slice(
        of: Self.all(where: Self.available(to: user.id), locale: user.locale, in: db)
      )
    }
    routes.on(SubscriptionCategoryRoutes.create) { call in
      try await db.transaction { tx in
        try await Self.save(name: call.input.name, color: call.input.color, for: call.user, in: tx)
      }
    }
    routes.on(SubscriptionCategoryRoutes.update) { call in
      try await db.transaction { tx in
        let old = try await Self.own(call.path, of: call.user, in: tx)
        return try await Self.save(
          old.id,
          name: call.input.name ?? old.name,
          color: call.input.color ?? old.color,
          for: call.user,
          in: tx
        )
      }
    }
    routes.perform(SubscriptionCategoryRoutes.delete) { call in
      try await db.transaction { tx in
        let id = try await Self.own(call.path, of: call.user, in: tx).id
        let other = try await Self.id(of: .other, in: tx)
        try await tx.execute("DELETE FROM subscription_category WHERE id = \(id)")
        try await tx.execute(
          "UPDATE subscription SET category_id = \(other) WHERE category_id = \(id)"
        )
      }
    }
  }

  static func all(
    where condition: SQL,
    locale: UserLocale = .english,
    in db: some SQLRunner
  ) async throws -> [SubscriptionCategory] {
    let builtIn = BuiltInCategory.allCases
    let names = builtIn.map { $0.name.text(in: locale) }
    return try await db.rows(
      """
      SELECT id, coalesce(translation, name) AS name, color, user_id IS NULL AS is_built_in
      FROM subscription_category
      LEFT JOIN unnest(\(builtIn), \(names)) AS translated (built_in, translation) USING (built_in)
      WHERE \(condition)
      ORDER BY built_in IS NOT DISTINCT FROM 'other', is_built_in DESC, 2
      """
    )
  }

  static func id(
    of category: BuiltInCategory,
    in db: some SQLRunner
  ) async throws -> SubscriptionCategory.ID {
    try await db.one("SELECT id FROM subscription_category WHERE built_in = \(category)")
  }

  static func isAvailable(
    _ id: SubscriptionCategory.ID,
    to user: User.ID,
    in tx: Transaction
  ) async throws -> Bool {
    try await tx.affectsRow(
      "SELECT FROM subscription_category WHERE id = \(id) AND \(available(to: user)) FOR KEY SHARE"
    )
  }

  static func findOrAdd(
    _ name: String,
    color: String? = nil,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionCategory.ID {
    if let known = try await named(name, for: user, in: tx) { return known }
    return try await save(name: name, color: color, for: user, in: tx).id
  }

  private static func available(to user: User.ID) -> SQL {
    "(user_id IS NULL OR user_id = \(user))"
  }

  private static func own(
    _ id: SubscriptionCategory.ID,
    of user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionCategory {
    try await all(where: "id = \(id) AND user_id = \(user)", in: tx).first.orNotFound(
      .noSuchCategory,
      detail: "There is no such category of your own."
    )
  }

  private static func named(
    _ name: String,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionCategory.ID? {
    try await tx.lock("subscriptions of \(user)")
    // A user's own category may be older than a catalogue that has the same word.
    let own = try await all(where: "user_id = \(user) AND lower(name) = lower(\(name))", in: tx)
    if let category = own.first { return category.id }
    guard let builtIn = BuiltInCategory.named(name) else { return nil }
    return try await id(of: builtIn, in: tx)
  }

  private static func save(
    _ id: SubscriptionCategory.ID = .init(),
    name: String,
    color: String?,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionCategory {
    let name = try name.checked("name", length: 1...50)
    if let namesake = try await named(name, for: user, in: tx), namesake != id {
      throw Problem(409, "name-taken", .categoryNameTaken, field: "name")
    }
    let others: Int = try await tx.one(
      "SELECT count(*) FROM subscription_category WHERE user_id = \(user) AND id <> \(id)"
    )
    guard others < mostPerUser else {
      throw Problem(409, "too-many", .tooManyCategories(limit: mostPerUser))
    }
    let color = color?.lowercased() ?? palette[others % palette.count]
    guard color.wholeMatch(of: /#[0-9a-f]{6}/) != nil else {
      throw Problem.invalid("color", "must be written like #1f77b4", .invalidColor)
    }
    try await tx.execute(
      """
      INSERT INTO subscription_category (id, user_id, name, color)
      VALUES (\(id), \(user), \(name), \(color))
      ON CONFLICT (id) DO UPDATE SET name = excluded.name, color = excluded.color
      """
    )
    return SubscriptionCategory(id: id, name: name, color: color, isBuiltIn: false)
  }
}
