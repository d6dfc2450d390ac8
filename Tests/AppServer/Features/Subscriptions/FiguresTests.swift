import API
import Foundation
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Subscriptions

@Suite struct FiguresTests {
  @Test(arguments: [("2027-01-10", "6.67", "80.04"), ("2027-04-10", "6.00", "78.03")])
  func theListAndTheOverviewAgreeAfterAScheduledRise(
    from: String,
    month: String,
    year: String
  ) async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let members = try await [stack.friend(of: owner), stack.friend(of: owner)]
      let id = try await owner.add(plan(from: "2026-01-10"), sharedWith: members).id
      try await owner.client.call(
        SubscriptionRoutes.update,
        id,
        SubscriptionUpdate(cost: money("20"), costFrom: day(from))
      )
      try await owner.client.call(
        SubscriptionOverviewRoutes.setBudget,
        SubscriptionBudget(monthly: money("6"))
      )
      let figures = try #require(await owner.subscriptions().first?.figures)
      let overview = try await owner.client.call(SubscriptionOverviewRoutes.get)
      let months = [
        figures.share, figures.monthly.share, overview.monthly.share,
        overview.nextRenewals[0].share,
      ]
      #expect(months.allSatisfy { $0 == money(month) })
      #expect([figures.yearly.share, overview.yearly.share] == [money(year), money(year)])
      #expect(overview.budgetLeft?.amount == money("6").amount - money(month).amount)
    }
  }

  @Test func pastChargesBecomeDebtsOnlyWhenTheOwnerCountsThem() async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let friend = try await stack.friend(of: owner)
      let tickets = plan("Tickets", "40", from: "2027-01-04") {
        $0.period = SubscriptionPeriod(every: 1, unit: .once)
      }
      let id = try await owner.add(tickets, sharedWith: [friend]).id
      #expect(try await friend.inbox().first?.body == "No charge is to come.")
      #expect(try await friend.balances().isEmpty)
      var counting = SubscriptionUpdate()
      counting.chargeMembersFrom = day("2020-01-01")
      for _ in 1...2 { try await owner.client.call(SubscriptionRoutes.update, id, counting) }
      #expect(try await friend.balances() == ["-20.00"])

      try await owner.add(
        plan(from: "2026-09-10") { $0.chargeMembersFrom = day("2026-11-01") },
        sharedWith: [friend]
      )
      #expect(try await friend.balances() == ["-38.00"])
      for (user, expected) in [
        (owner, ["18.00", "9.00", "9.00", "20.00"]), (friend, ["0.00", "9.00", "9.00", "20.00"]),
      ] {
        #expect(
          try await user.client.call(SpendingRoutes.get, SpendingQuery()).months.suffix(4).map(
            \.total.amountText
          )
            == expected
        )
      }
      let daily = plan(from: "2020-01-01") {
        ($0.period.unit, $0.chargeMembersFrom) = (.day, day("2020-01-01"))
      }
      #expect(
        try await refusal { try await owner.add(daily, sharedWith: [friend]) }?.field
          == "chargeMembersFrom"
      )
    }
  }

  @Test(arguments: [
    ("rise", "From 10 February 2027 you pay €7.00 every month, instead of €6.00 every month."),
    ("leave", "From 5 January 2027 you pay €9.00 every month, instead of €6.00 every month."),
    ("unfriend", "From 5 January 2027 you pay €9.00 every month, instead of €6.00 every month."),
    ("vanish", "From 5 January 2027 you pay €9.00 every month, instead of €6.00 every month."),
    ("cancel", "From 10 January 2027 you pay nothing, instead of €6.00 every month."),
    ("rename", nil),
  ])
  func aMemberHearsWhenTheirShareChanges(cause: String, expected: String?) async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let (member, other) = try await (stack.friend(of: owner), stack.friend(of: owner))
      let films = try await owner.add(plan(from: "2026-01-10"), sharedWith: [member, other])
      let updates = [
        "rise": SubscriptionUpdate(cost: money("21"), costFrom: day("2027-02-10")),
        "cancel": SubscriptionUpdate(endDate: Nullable(films.earliestEnd)),
        "rename": SubscriptionUpdate(name: "Cinema"),
      ]
      switch cause {
      case "leave": try await other.client.call(SubscriptionRoutes.leave, films.id)
      case "unfriend": try await other.client.call(FriendRoutes.remove, owner.id)
      case "vanish":
        try await other.client.call(
          AccountRoutes.delete,
          AccountDeletion(currentPassword: TestUser.password)
        )
      default:
        try await owner.client.call(SubscriptionRoutes.update, films.id, #require(updates[cause]))
      }
      let heard = try await member.inbox().filter { $0.title.hasPrefix("Your share of") }
      #expect(heard.map(\.body) == [expected].compactMap(\.self))
    }
  }

  @Test(arguments: [
    (0, "2027-01-09", "2027-01-10"), (0, "2027-01-10", "2027-02-10"),
    (14, "2027-01-27", "2027-02-10"),
    (14, "2027-01-28", "2027-03-10"),
  ])
  func cancellingEndsAtTheFirstChargeThatNoticeCanStop(noticeDays: Int, today: String, end: String)
  {
    var schedule = BillingSchedule(
      cost: money("18"),
      period: .monthly,
      startDate: day("2026-01-10")
    )
    if noticeDays > 0 { schedule.notice = SubscriptionPeriod(every: noticeDays, unit: .day) }
    #expect(schedule.earliestEnd(on: day(today)) == day(end))
  }

  @Test func aManualPaymentStaysOnTodayUntilItIsMarked() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      try await user.add(plan("Rent", from: "2026-01-10") { $0.payment = .manual })
      func due() async throws -> [TodayItem] {
        try await user.client.call(TodayRoutes.get).sections.flatMap(\.items)
      }
      func send(_ request: APIRequest?) async throws {
        let request = try #require(request)
        let body = String(decoding: try JSON.encode(request.body), as: UTF8.self)
        let token = try await stack.logIn(user.email).token
        #expect(
          try await stack.send(request.method, "/api/v1" + request.path, body: body, token: token)
            .status == 200
        )
      }
      #expect(try await due().isEmpty)
      try await stack.move(to: "2027-02-08T06:00:00Z")
      let january = try #require(await due().first)
      #expect(january.kind == .pay && january.date == day("2027-01-10"))
      try await send(january.action.request)
      let february = try #require(await due().first)
      try await send(february.action.request)
      #expect(try await due().isEmpty)
      try await send(february.action.undo)
      #expect(try await due().map(\.date) == [day("2027-02-10")])
    }
  }

  @Test func theLogoIsTheWebsitesOwnIcon() async throws {
    let icon = try await TestPicture.draw("PNG", width: 180, height: 180)
    let relay = try await StandIn { request in
      guard request.query["url"] == "https://films.example/favicon.png" else {
        return .html("No", status: 404)
      }
      return ServedResponse(status: 200, body: .bytes(Array(icon)))
    }
    try await TestStack.run(settings: ["MAGPIE_FETCH_RELAY": relay.url + "/?url={url}"]) { stack in
      let user = try await stack.signUp()
      try await user.add(plan("A") { $0.url = "films.example/account?secret=1" })
      try await user.add(plan("B") { $0.url = "bare.example" })
      try await user.add(plan("Netflix"))
      try await stack.settle()
      let logos = try await user.subscriptions().map(\.logo)
      #expect(logos.map { $0 != nil } == [true, false, false])
      #expect(
        try await TestPicture.inspect(stack.send("GET", #require(logos[0])).body)["size"]
          == "128x128"
      )
      #expect(relay.requests.allSatisfy { $0.query["url"]?.contains(".example/") == true })
    }
  }
}
