import API
import Accounts
import Database
import Foundation
import Ledger
import Money
import Runtime
import Service

/// Made-up subscriptions, some of them shared.
struct SubscriptionDemo: Sendable {
  let editor: SubscriptionEditor

  func fill(for users: [User.ID]) async throws {
    guard let user = users.first else { return }
    let friends = Array(users.dropFirst().prefix(2))
    try await editor.context.db.transaction { tx in
      let today = Day(editor.context.clock.now, in: try await tx.user(user).zone)
      func euros(_ cents: Int64) -> Money { Money(Amount(millionths: cents * 10_000), .euro) }
      func sample(
        _ name: String,
        _ cents: Int64,
        _ period: SubscriptionPeriod = .monthly,
        months: Int,
        dueIn days: Int
      ) -> NewSubscription {
        NewSubscription(
          name: name,
          cost: euros(cents),
          period: period,
          startDate: today.advanced(by: days).adding(months: -months)
        )
      }
      for friend in friends { try await tx.befriend(user, friend) }

      var films = sample("Netflix", 1599, months: 20, dueIn: 3)
      films.plan = "family"
      films.cardDigits = "0000"
      films.paymentLink = "https://pay.example/demo"
      films.priceChanges = [
        SubscriptionPriceChange(from: today.adding(months: -7), cost: euros(1800))
      ]
      films.members = friends.map { SubscriptionShare(userId: $0) }
      let shared = try await share(films, by: user, since: today.adding(months: -3), in: tx)
      if let friend = friends.first {
        var music = sample("Spotify", 1499, months: 9, dueIn: 11)
        music.plan = "Duo"
        music.paymentLink = "https://pay.example/friend"
        music.members = [SubscriptionShare(userId: user)]
        _ = try await share(music, by: friend, since: today.adding(months: -4), in: tx)
        try await tx.execute(
          """
          INSERT INTO subscription_message (id, subscription_id, author_id, text, created_at)
          VALUES (
            gen_random_uuid(), \(shared), \(friend), 'I will send my part on Friday.',
            \(editor.context.clock.now - .hours(2))
          )
          """
        )
      }

      var gym = sample(
        "Climbing gym",
        11700,
        SubscriptionPeriod(every: 3, unit: .month),
        months: 15,
        dueIn: 2
      )
      gym.notice = .monthly
      gym.payment = .manual
      gym.categoryId = try await Categories.findOrAdd("Sport", for: user, in: tx)
      var trial = sample("MUBI", 1199, months: 0, dueIn: -8)
      trial.trialEnd = today.advanced(by: 6)
      var paused = sample("Audible", 999, months: 8, dueIn: 17)
      paused.pauses = [SubscriptionPause(from: today.adding(months: -2))]
      let others = [
        sample("Amazon Prime", 4990, .yearly, months: 48, dueIn: 75),
        sample("iCloud+", 299, months: 30, dueIn: 19),
        sample("Bitwarden", 1000, .yearly, months: 24, dueIn: 140),
      ]
      for new in [gym, trial, paused] + others { try await editor.create(new, for: user, in: tx) }
    }
  }

  private func share(
    _ new: NewSubscription,
    by owner: User.ID,
    since day: Day,
    in tx: Transaction
  ) async throws -> Subscription.ID {
    var shared = new
    shared.chargeMembersFrom = day
    return try await editor.create(shared, for: owner, in: tx).id
  }
}
