import API
import Foundation
import MagpieClient
import Money
import PlatformAssembly
import Rates
import Server
import TestStack
import Testing

@testable import Subscriptions

@Suite struct SubscriptionTests {
  @Test func aPriceChangeLeavesPastChargesAlone() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      let added = try await user.add(
        plan("Spotify", "10", from: "2026-11-05") { $0.cardDigits = "0000" }
      )
      #expect(added.category.name == "Music" && added.cardDigits == "0000")
      let changed = try await user.client.call(
        SubscriptionRoutes.update,
        added.id,
        SubscriptionUpdate(cost: money("12"))
      )
      #expect(changed.lifetimeCost == [money("32")] && changed.cardDigits == "0000")
      let renewals = try await user.client.items(
        SubscriptionRoutes.renewals,
        added.id,
        RenewalSpan(from: day("2026-01-01"), to: day("2027-02-05")),
        pageSize: 3
      ).all()
      #expect(renewals.map(\.cost.amountText) == ["10.00", "10.00", "12.00", "12.00"])
    }
  }

  @Test func badInputNamesItsField() async throws {
    try await TestStack.runInJanuary { stack in
      let (user, stranger) = try await (stack.signUp(), stack.signUp())
      let foreign = try await stranger.client.call(
        SubscriptionCategoryRoutes.create,
        NewSubscriptionCategory(name: "Sport")
      )
      let cases = [
        "name": plan(" "), "cost.amount": plan("A", "1.5 JPY"),
        "period.every": plan { $0.period.every = 0 },
        "cardDigits": plan { $0.cardDigits = "4111111111111111" },
        "startDate": plan(from: "0001-01-01"),
        "endDate": plan { $0.endDate = day("2020-01-01") },
        "paymentLink": plan { $0.paymentLink = "javascript:alert(1)" },
        "members": plan { $0.members = [SubscriptionShare(userId: stranger.id)] },
        "categoryId": plan { $0.categoryId = foreign.id },
      ]
      for (field, new) in cases {
        #expect(try await refusal { try await user.add(new) }?.field == field)
      }
      #expect(try await user.subscriptions().isEmpty)
    }
  }

  @Test func theOverviewAddsUpInTheHomeCurrency() async throws {
    try await TestStack.runInJanuary { stack in
      try await stack.application.platform.rates.store(
        ExchangeRates(
          date: day("2027-01-04"),
          perEuro: ["EUR": money("1").amount, "USD": money("2").amount]
        )
      )
      let user = try await stack.signUp()
      try await user.add(
        plan("Netflix"),
        sharedWith: [stack.friend(of: user), stack.friend(of: user)]
      )
      try await user.add(plan("Dropbox", "240 USD", from: "2026-01-20") { $0.period = .yearly })
      try await user.add(plan("Manga", "500 JPY", from: "2027-01-25"))
      try await user.add(
        plan("Paused") { $0.pauses = [SubscriptionPause(from: day("2027-01-01"))] }
      )
      try await stack.move(to: "2027-01-11T12:00:00Z")
      let overview = try await user.client.call(SubscriptionOverviewRoutes.get)
      #expect(overview.count == 3 && overview.unconverted.map(\.code) == ["JPY"])
      #expect(overview.monthly == SubscriptionSpend(share: money("16"), total: money("28")))
      #expect(overview.yearly == SubscriptionSpend(share: money("192"), total: money("336")))
      #expect(overview.lifetime == SubscriptionSpend(share: money("126"), total: money("138")))
      #expect(overview.categories.map(\.category.name) == ["Tech", "Movies & TV", "Other"])
      #expect(overview.nextRenewals.map(\.name) == ["Dropbox", "Manga", "Netflix"])
      let agenda = try await user.client.call(AgendaRoutes.list, AgendaQuery(to: day("2027-01-21")))
        .items
      #expect(agenda.map(\.title) == ["Dropbox renews"])
    }
  }

  @Test func aDeletedCategoryGivesWayToOther() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp(language: .it)
      let sport = try await user.client.call(
        SubscriptionCategoryRoutes.create,
        NewSubscriptionCategory(name: "Sport")
      )
      try await user.add(plan { $0.categoryId = sport.id })
      try await user.client.call(SubscriptionCategoryRoutes.delete, sport.id)
      #expect(try await user.subscriptions().map(\.category.name) == ["Altro"])
    }
  }

  @Test func anExportIsRestoredOnce() async throws {
    try await TestStack.runInJanuary { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      let sport = try await user.client.call(
        SubscriptionCategoryRoutes.create,
        NewSubscriptionCategory(name: "Sport", color: "#112233")
      )
      let gym = plan("Gym", from: "2026-01-31") {
        ($0.categoryId, $0.reminderDays) = (sport.id, .null)
        $0.priceChanges = [SubscriptionPriceChange(from: day("2026-06-01"), cost: money("20"))]
      }
      let original = try await user.add(gym, sharedWith: [stack.friend(of: user)])
      let file = try await user.client.call(AccountRoutes.export).data
      for _ in 1...2 {
        try await other.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      }
      let copies = try await other.subscriptions()
      #expect(copies.map(\.lifetimeCost) == [original.lifetimeCost])
      #expect(
        copies.allSatisfy {
          $0.category.color == "#112233" && $0.members.isEmpty && $0.reminderDays == nil
        }
      )
    }
  }
}
