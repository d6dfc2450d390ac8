import API
import Foundation
import HTTPClient
import MagpieClient
import Notifications
import PlatformAssembly
import Runtime
import Server
import TestStack
import TestSupport
import Testing

@Suite struct DeliveryTests {
  /// Lends a user in Rome with a webhook, at 23:00 on a winter's night there.
  private func run(
    _ test: (TestStack, TestUser, StandIn, Channel) async throws -> Void
  ) async throws {
    let hook = try await StandIn { _ in .json("{}") }
    try await TestStack.run(startingAt: Date(rfc3339: "2027-01-10T23:00:00+01:00")) { stack in
      let user = try await stack.signUp(language: .it, timeZone: "Europe/Rome")
      try await test(stack, user, hook, user.addChannel(.webhook, ChannelTarget(url: hook.url)))
    }
  }

  @Test func eachKindGoesToTheChannelsPickedForIt() async throws {
    try await run { stack, user, hook, channel in
      stack.application.platform.outbox.declare(.news)
      func pick(_ channels: [Channel.ID]) async throws -> KindPreference? {
        try await user.client.call(
          NotificationRoutes.updatePreferences,
          NotificationPreferencesUpdate(channels: ["news": channels])
        )
        .kinds.first { $0.kind == "news" }
      }
      let picked = try await pick([channel.id])
      #expect(picked?.title == "Annunci" && picked?.channels == [channel.id])
      try await stack.notify(user, "Webhook only")
      _ = try await pick([user.channel(.inbox).id])
      try await stack.notify(user, "Inbox only")
      _ = try await pick([channel.id])
      try await user.client.call(ChannelRoutes.update, channel.id, ChannelUpdate(enabled: false))
      try await stack.notify(user, "Nowhere")
      #expect(hook.titles == ["Webhook only"])
      #expect(try await user.inbox().map(\.title) == ["Inbox only"])
      #expect(try await refusal { try await pick([Channel.ID()]) }?.field == "channels.news")
    }
  }

  @Test func quietHoursHoldAllButTheInboxAndTests() async throws {
    try await run { stack, user, hook, channel in
      let night = QuietHours(
        start: TimeOfDay(minutesSinceMidnight: 22 * 60),
        end: TimeOfDay(minutesSinceMidnight: 7 * 60)
      )
      try await user.client.call(
        NotificationRoutes.updatePreferences,
        NotificationPreferencesUpdate(quietHours: .value(night))
      )
      let ids = try await stack.notify(
        ["First", "Mistaken", "Second"].map { .news(for: user.id, $0) }
      )
      try await stack.db.transaction {
        try await stack.application.platform.outbox.withdraw([#require(ids[1])], in: $0)
      }
      try await user.client.call(ChannelRoutes.test, channel.id)
      try await stack.pass(hours: 7.8)
      #expect(try await user.inbox().count == 3 && hook.titles == ["Prova da Magpie"])
      try await stack.pass(hours: 0.2)
      #expect(hook.titles.dropFirst() == ["First", "Second"])

      try await stack.pass(hours: 16)
      try await stack.notify(user, "Next night")
      #expect(hook.titles.count == 3)
      try await user.client.call(
        NotificationRoutes.updatePreferences,
        NotificationPreferencesUpdate(quietHours: .null)
      )
      try await stack.settle()
      #expect(hook.titles.last == "Next night")
    }
  }

  @Test func aDigestCollectsTheDayIntoOneMessage() async throws {
    try await run { stack, user, hook, channel in
      try await user.client.call(ChannelRoutes.update, channel.id, ChannelUpdate(digest: true))
      try await stack.notify(user, "First", body: "1 €")
      try await stack.pass(hours: 8.8)
      try await stack.notify(user, "Second", body: "2 €")
      #expect(hook.requests.isEmpty)
      try await stack.pass(hours: 0.2)
      #expect(hook.titles == ["2 notifiche da Magpie"])
      #expect(hook.requests.first?.json["data"]?["body"] == "• First: 1 €\n• Second: 2 €")
      try await stack.notify(user, "Tomorrow's only one")
      try await stack.pass(hours: 23)
      #expect(hook.titles.count == 1)
      try await stack.pass(hours: 1)
      #expect(hook.titles.last == "Tomorrow's only one")
    }
  }

  @Test func aGoalPassesWhatWaitsForTheDigest() async throws {
    try await run { stack, user, hook, channel in
      try await user.client.call(ChannelRoutes.update, channel.id, ChannelUpdate(digest: true))
      try await stack.notify(user, "Can wait")
      var goal = NewNotification.news(for: user.id, "Goal!")
      goal.kind = NotificationKind("football-goal", title: goal.title)
      try await stack.notify([goal])
      try await stack.settle()
      #expect(hook.titles == ["Goal!"])
      try await stack.pass(hours: 9.1)
      #expect(hook.titles == ["Goal!", "Can wait"])
    }
  }

  @Test func retryAfterHoldsNewerMessagesTooAndKeepsTheirOrder() async throws {
    try await run { stack, user, hook, _ in
      hook.answer { _ in .text("", status: 503, headers: ["Retry-After": "7200"]) }
      try await stack.notify(user, "First")
      hook.answer { _ in .json("{}") }
      try await stack.notify(user, "Second")
      try await stack.pass(hours: 1.9)
      #expect(hook.titles == ["First"])
      try await stack.pass(hours: 0.4)
      #expect(hook.titles == ["First", "First", "Second"])
      #expect(hook.requests[0].headers["webhook-id"] == hook.requests[1].headers["webhook-id"])
    }
  }

  @Test func aMessageIsGivenUpAfterThreeDays() async throws {
    try await run { stack, user, hook, _ in
      await hook.stop()
      try await stack.notify(user)
      try await stack.pass(hours: 71)
      #expect(try await stack.waitingDeliveries == 1)
      try await stack.pass(hours: 2)
      #expect(try await stack.waitingDeliveries == 0)
      #expect(try await user.channel(.webhook).failure?.contains("connection failed") == true)
    }
  }

  @Test func aSlowChannelHoldsUpNoOther() async throws {
    try await run { stack, user, hook, _ in
      let release = Recorder<Bool>()
      let slow = try await StandIn { _ in
        try await waitUntil("the test is done") { !release.all.isEmpty }
        return .json("{}")
      }
      try await user.addChannel(.webhook, ChannelTarget(url: slow.url))
      try await stack.notify((1...20).map { .news(for: user.id, "\($0)") })
      try await waitUntil("the quick channel has everything") { hook.requests.count == 20 }
      #expect(slow.requests.count <= 1)
      release.add(true)
      try await stack.settle()
      for receiver in [hook, slow] { #expect(receiver.titles == (1...20).map(String.init)) }
    }
  }

  @Test func aServerKilledDuringDeliveryLosesNothing() async throws {
    let (killed, accepted) = (Recorder<Bool>(), Recorder<String>())
    let hook = try await StandIn { request in
      let title = request.json["data"]?["title"]?.text ?? ""
      if title == "3", killed.all.isEmpty {
        try await waitUntil("the server is dead") { !killed.all.isEmpty }
        return .text("", status: 500)
      }
      accepted.add(title)
      return .json("{}")
    }
    try await Deployment.run { magpie in
      let user = try await magpie.signUp()
      try await magpie.command("admin", "create-admin", user.email)
      try await user.addChannel(.webhook, ChannelTarget(url: hook.url))
      for number in 1...6 {
        try await user.client.call(
          NotificationRoutes.broadcast,
          BroadcastRequest(title: "\(number)", body: "Text")
        )
      }
      try await waitUntil("the third is on its way") { hook.titles.contains("3") }
      await magpie.killServer()
      killed.add(true)
      #expect(accepted.all == ["1", "2"])
      try await magpie.startServer()
      // Far less than a job's lease: the dead server's claim ends with its connection.
      try await waitUntil("the rest has arrived") { accepted.all.count >= 6 }
      #expect(accepted.all == ["1", "2", "3", "4", "5", "6"])
    }
  }

  @Test(.timeLimit(.minutes(25))) func aLostKeyIsReportedAndItsSecretsCanBeForgotten() async throws
  {
    try await Deployment.run { magpie in
      let user = try await magpie.signUp()
      try await user.addChannel(.telegram, ChannelTarget(token: "1:a", chatId: "1"))
      let vapidKey = try await user.client.call(AuthRoutes.capabilities).vapidPublicKey
      #expect(try await magpie.command("admin", "forget-secrets").text.contains("Removed 0"))
      await magpie.killServer()
      try await magpie.startServer()
      #expect(try await user.client.call(AuthRoutes.capabilities).vapidPublicKey == vapidKey)
      await magpie.killServer()

      let settings = magpie.settings.merging([
        "MAGPIE_SECRET_KEY": Data(count: 32).base64EncodedString()
      ]) { $1 }
      let server = try Subprocess(
        builtExecutable("magpie-server"),
        ["serve"],
        environment: settings,
        errors: .withOutput
      )
      defer { server.kill() }
      var output = LineReader(server.output, limit: 1 << 16)
      #expect(
        try await String(decoding: output.next() ?? [], as: UTF8.self).contains("forget-secrets")
      )
      try await waitUntil("it serves all the same") {
        try await magpie.send("GET", "/api/v1/capabilities").isSuccess
      }
      let forgetting = try await Subprocess.run(
        builtExecutable("magpie-server"),
        ["admin", "forget-secrets"],
        environment: settings,
        deadline: .seconds(60)
      )
      #expect(forgetting.text.contains("Removed 2"))
    }
  }
}

extension StandIn {
  fileprivate var titles: [String] { requests.compactMap { $0.json["data"]?["title"]?.text } }
}
