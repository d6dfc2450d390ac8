import API
import Database
import Money
import Service

/// What each user means to spend on subscriptions in a month.
enum Budgets {
  static func monthly(of user: User.ID, in db: some SQLRunner) async throws -> Money? {
    try await db.first(
      "SELECT monthly, currency FROM subscription_budget WHERE user_id = \(user)",
      as: SubscriptionBudget.self
    )?.monthly
  }

  static func set(_ monthly: Money?, for user: User.ID, in db: some SQLRunner) async throws {
    guard let budget = try monthly?.checkedCost("monthly").checkedPositive("monthly") else {
      try await db.execute("DELETE FROM subscription_budget WHERE user_id = \(user)")
      return
    }
    try await db.execute(
      """
      INSERT INTO subscription_budget (user_id, monthly, currency)
      VALUES (\(user), \(budget.amount), \(budget.currency))
      ON CONFLICT (user_id) DO UPDATE SET monthly = excluded.monthly, currency = excluded.currency
      """
    )
  }
}
