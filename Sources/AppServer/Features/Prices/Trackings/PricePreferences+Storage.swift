import API
import Database
import Service

extension PricePreferences {
  init(of user: User.ID, in db: some SQLRunner) async throws {
    self =
      try await db.first(
        """
        SELECT default_rule, back_in_stock, minimum_drop, private FROM price_preference
        WHERE user_id = \(user)
        """
      )
      ?? PricePreferences(defaultRule: .always())
  }
}

extension PricePreferencesUpdate {
  func store(for user: User.ID, in db: some SQLRunner) async throws {
    if case .target = defaultRule {
      throw Problem.invalid(
        "defaultRule.kind",
        "cannot be a target, which belongs to one product",
        .targetAsDefault
      )
    }
    let rule = try defaultRule?.validated(field: "defaultRule", currency: nil)
    let minimumDrop = try minimumDrop?.checked("minimumDrop", in: TrackedRule.minimumDrops)
    try await db.execute(
      """
      INSERT INTO price_preference AS known (user_id, default_rule, back_in_stock, minimum_drop,
        private)
      VALUES (\(user), \(json: rule ?? .always()), \(backInStock ?? false), \(minimumDrop),
        \(self.private ?? false))
      ON CONFLICT (user_id)
      DO UPDATE SET default_rule = coalesce(\(json: rule), known.default_rule),
        back_in_stock = coalesce(\(backInStock), known.back_in_stock),
        minimum_drop = coalesce(\(minimumDrop), known.minimum_drop),
        private = coalesce(\(self.private), known.private)
      """
    )
  }
}
