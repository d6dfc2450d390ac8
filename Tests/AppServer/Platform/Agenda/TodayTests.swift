import API
import Accounts
import Foundation
import Localization
import MagpieClient
import Notifications
import PlatformAssembly
import Server
import TestStack
import Testing
import Today

@Suite struct TodayTests {
  /// A module with this many rows. Without any, it fails.
  private struct Module: TodaySource {
    let kind: TodayItem.Kind
    let count: Int

    func items(for user: User, on today: Day) throws -> [TodayItem] {
      guard count > 0 else { throw Problem.notFound("row") }
      return (1...count).map { number in
        TodayItem(
          id: "\(number)",
          kind: kind,
          title: "\(number)",
          date: today.advanced(by: -number),
          path: "/",
          action: TodayAction(title: "Open", link: "/")
        )
      }
    }
  }

  private func run(_ test: (TestStack, TestUser) async throws -> Void) async throws {
    try await TestStack.run(startingAt: Date(rfc3339: "2027-06-30T20:00:00Z")) { stack in
      stack.application.platform.today.add(Module(kind: .watch, count: 1), of: .football)
      stack.application.platform.today.add(Module(kind: .eat, count: 25), of: .pantry)
      try await test(stack, stack.signUp(timeZone: "Asia/Tokyo"))
    }
  }

  @Test func aFailingModuleLeavesTheOthersRows() async throws {
    try await run { stack, user in
      stack.application.platform.today.add(Module(kind: .read, count: 0), of: .comics)
      let today = try await user.client.call(TodayRoutes.get)
      #expect(today.date.description == "2027-07-01" && !today.isComplete)
      #expect(
        today.sections.map { "\($0.title) \($0.items[0].title) \($0.items.count)/\($0.total)" } == [
          "Eat 25 20/25", "Watch 1 1/1",
        ]
      )
    }
  }

  @Test func aHiddenModuleIsSilentForThatUserAlone() async throws {
    try await run { stack, user in
      let other = try await stack.signUp()
      var choice = ProfileUpdate()
      (choice.hiddenModules, choice.startPage) = ([.pantry, .pantry], .football)
      let saved = try await user.client.call(AccountRoutes.update, choice)
      #expect(
        saved.hiddenModules == [.pantry] && saved.startPage == .football
          && other.session.user.startPage == nil
      )
      let kind = NotificationKind(
        "expiry",
        title: LocalizedText(verbatim: "Expiry"),
        feature: .pantry
      )
      for (account, isShown) in [(user, false), (other, true)] {
        var news = NewNotification.news(for: account.id)
        news.kind = kind
        try await stack.notify([news])
        let signs = try await [
          account.client.call(TodayRoutes.get).sections.contains { $0.kind == .eat },
          !account.inbox().isEmpty,
          account.client.call(NotificationRoutes.preferences).kinds.contains {
            $0.feature == .pantry
          },
        ]
        #expect(signs == [isShown, isShown, isShown])
      }
    }
  }

  @Test func theBriefComesOnceADayAtTheUsersOwnTime() async throws {
    try await run { stack, user in
      let late = try await stack.signUp(timeZone: "Asia/Tokyo")
      try await user.client.call(TodayRoutes.setBrief, MorningBrief(time: TimeOfDay("07:00")))
      try await late.client.call(TodayRoutes.setBrief, MorningBrief(time: TimeOfDay("04:00")))
      for (hours, expected) in [(1.9, [0, 0]), (0.2, [1, 0]), (10, [1, 0]), (14, [2, 1])] {
        try await stack.pass(hours: hours)
        #expect(try await [user.inbox().count, late.inbox().count] == expected)
      }
      #expect(try await user.inbox().first?.body == "Eat: 25; 24; 23; 22 (+21)\nWatch: 1")
    }
  }
}
