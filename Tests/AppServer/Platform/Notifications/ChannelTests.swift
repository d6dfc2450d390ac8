import API
import Foundation
import MagpieClient
import Notifications
import TestStack
import TestSupport
import Testing

/// Each service against a loopback stand-in: the request that it documents, and its error replies.
@Suite struct ChannelTests {
  private static let title = "[Bollitore](x) è @everyone <b>"

  private func run(
    _ kind: Channel.Kind,
    settings: [String: String] = [:],
    _ test: (TestStack, TestUser, StandIn, Channel) async throws -> Void
  ) async throws {
    let service = try await StandIn { _ in .json("{}") }
    let target: ChannelTarget =
      switch kind {
      case .ntfy: ChannelTarget(url: "\(service.url)/ntfy/hidden-topic", token: "tk_hidden")
      case .telegram: ChannelTarget(token: "123:hidden", chatId: "-1001")
      case .discord:
        ChannelTarget(url: "https://discord.example/api/webhooks/42/hidden?thread_id=7")
      default: ChannelTarget(url: "\(service.url)/notify/hidden", tag: "phone")
      }
    try await TestStack.run(
      settings: settings.merging([
        "MAGPIE_TELEGRAM_URL": service.url, "MAGPIE_DISCORD_URL": service.url,
      ]) { $1 }
    ) { stack in
      let user = try await stack.signUp()
      try await test(stack, user, service, user.addChannel(kind, target))
    }
  }

  @Test func discordGetsNoLinkToAHostWithoutADot() async throws {
    try await run(
      .discord,
      settings: ["MAGPIE_PUBLIC_URL": "http://nas:8080", "MAGPIE_REGISTRATION": "open"]
    ) {
      stack,
      user,
      service,
      _ in
      var notification = NewNotification.news(for: user.id)
      notification.attachment = InboxAttachment(
        picture: "/picture",
        link: "http://till/1",
        linkTitle: "Shop",
        data: [:]
      )
      try await stack.notify([notification])
      try await stack.settle()
      let embed: JSONValue = [
        "title": "Kettle", "description": "Now 19,99 €\nhttp://nas:8080/things/1",
      ]
      #expect(service.requests.first?.json["embeds"] == [embed])
    }
  }

  @Test(arguments: [Channel.Kind.ntfy, .telegram, .discord, .apprise, .webhook])
  func sendsWhatTheServiceExpectsAndKeepsItsSecret(kind: Channel.Kind) async throws {
    try await run(kind) { stack, user, service, channel in
      try await stack.notify(user, Self.title, body: "Ora 19,99 €")
      let (request, link) = (try #require(service.requests.first), "\(stack.url)/things/1")
      #expect(
        service.requests.count == 1 && request.method == "POST"
          && request.headers["content-type"] == "application/json"
      )
      switch kind {
      case .ntfy:
        #expect(
          request.target == "/ntfy/" && request.headers["authorization"] == "Bearer tk_hidden"
        )
        #expect(
          request.json == [
            "topic": "hidden-topic", "title": "\(Self.title)", "message": "Ora 19,99 €",
            "click": "\(link)",
          ]
        )
      case .telegram:
        #expect(request.target == "/bot123:hidden/sendMessage")
        #expect(
          request.json == ["chat_id": "-1001", "text": "\(Self.title)\nOra 19,99 €\n\(link)"]
        )
      case .discord:
        #expect(request.target == "/api/v10/webhooks/42/hidden?wait=true&thread_id=7")
        let embed: JSONValue = [
          "title": #"\[Bollitore\](x) è @everyone \<b\>"#, "description": "Ora 19,99 €",
          "url": "\(link)",
        ]
        #expect(request.json == ["embeds": [embed], "allowed_mentions": ["parse": []]])
      case .apprise:
        #expect(request.target == "/notify/hidden")
        #expect(
          request.json == [
            "title": "\(Self.title)", "body": "Ora 19,99 €\n\(link)", "type": "info",
            "format": "text", "tag": "phone",
          ]
        )
      default:
        let signed = request.headers.merging([
          "body": request.text, "secret": channel.signingSecret ?? "",
        ]) { $1 }
        let id = try await user.inbox()[0].id.description
        #expect(
          try await Python.run("read_webhook", signed) == [
            "id": id, "type": "news", "title": Self.title, "body": "Ora 19,99 €", "url": link,
          ]
        )
      }
      let listed = try await user.channel(kind)
      #expect(listed.lastDeliveredAt != nil && listed.signingSecret == nil)
      #expect(try await !stack.stores("hidden"))
    }
  }

  @Test(arguments: [Channel.Kind.ntfy, .telegram, .discord, .apprise, .webhook])
  func carriesThePictureAndTheOutsideLink(kind: Channel.Kind) async throws {
    try await run(kind) { stack, user, service, _ in
      var notification = NewNotification.news(for: user.id)
      notification.attachment = InboxAttachment(
        picture: "/picture",
        link: "https://shop.example/1",
        linkTitle: "Shop",
        data: ["price": 5, "title": "Other"]
      )
      try await stack.notify([notification])
      try await stack.settle()
      let sent = try #require(service.requests.first?.json)
      let picture: JSONValue = "\(stack.url)/picture"
      switch kind {
      case .ntfy:
        #expect(sent["attach"] == picture)
        #expect(
          sent["actions"] == [["action": "view", "label": "Shop", "url": "https://shop.example/1"]]
        )
      case .telegram:
        #expect(sent["link_preview_options"] == ["url": picture])
        #expect(sent["text"]?.text?.hasSuffix("\nShop: https://shop.example/1") == true)
      case .discord:
        #expect(sent["embeds"]?.elements?[0]["thumbnail"] == ["url": picture])
        #expect(
          sent["embeds"]?.elements?[0]["author"] == [
            "name": "Shop", "url": "https://shop.example/1",
          ]
        )
      case .apprise:
        #expect(sent["body"]?.text?.hasSuffix("\nShop: https://shop.example/1") == true)
      default:
        #expect(["picture", "price", "title"].map { sent["data"]?[$0] } == [picture, 5, "Kettle"])
      }
    }
  }

  @Test func mailAndAppriseGetThePictureItself() async throws {
    let smtp = try await SMTPServer()
    try await run(.apprise, settings: smtp.settings) { stack, user, service, _ in
      try await stack.db.execute("UPDATE account SET email_verified_at = now()")
      let media = stack.application.platform.media
      let picture = try await media.store(
        media.scale(TestPicture.draw("PNG", width: 200, height: 200), to: .fitting(200)),
        in: stack.db
      )
      let file = try #require(await media.bytes(of: picture, in: stack.db))
      var notification = NewNotification.news(for: user.id)
      notification.attachment = InboxAttachment(
        picture: picture.url,
        link: "https://shop.example/1",
        linkTitle: "Shop",
        data: [:]
      )
      // This Apprise has attachments switched off.
      service.answer {
        $0.json["attachment"] == nil
          ? .json("{}") : .json(#"{"error": "Bad Attachment"}"#, status: 400)
      }
      try await stack.notify([notification])
      try await stack.settle()
      let attached: JSONValue = [
        ["filename": "picture.webp", "base64": .string(file.base64EncodedString())]
      ]
      #expect(service.requests.map { $0.json["attachment"] } == [attached, .none])
      #expect(try await user.channel(.apprise).failure == nil)
      #expect(
        try await smtp.mail(to: user.email, containing: "Shop: https://shop.example/1").pictures
          == [file]
      )
    }
  }

  @Test(arguments: [(Channel.Kind.ntfy, 4096), (.telegram, 4096), (.discord, 4096 + 256 + 200)])
  func aLongMessageIsCutToTheServicesLimit(kind: Channel.Kind, limit: Int) async throws {
    try await run(kind) { stack, user, service, _ in
      try await stack.notify(
        user,
        String(repeating: "👩‍👩‍👧", count: 500),
        body: String(repeating: "€", count: 9000)
      )
      #expect(try (2000...limit).contains(#require(service.requests.first).body.count))
    }
  }

  enum Fate: Equatable {
    case retried(after: Double)
    case dropped, disabled
  }

  static let errors: [(Channel.Kind, Int, String, String, Fate)] = [
    (.ntfy, 403, #"{"code": 40301, "http": 403, "error": "forbidden"}"#, "forbidden", .dropped),
    (
      .ntfy, 429, #"{"code": 42901, "http": 429, "error": "limit reached"}"#, "limit reached",
      .retried(after: 7)
    ),
    (
      .telegram, 429,
      #"{"ok": false, "description": "Too Many Requests", "parameters": {"retry_after": 340}}"#,
      "Too Many", .retried(after: 340)
    ),
    (
      .telegram, 403, #"{"ok": false, "description": "Forbidden: bot was blocked by the user"}"#,
      "blocked", .dropped
    ),
    (
      .telegram, 400, #"{"ok": false, "parameters": {"migrate_to_chat_id": -1009876543210}}"#,
      "-1009876543210",
      .disabled
    ),
    (
      .discord, 429,
      #"{"message": "You are being rate limited.", "retry_after": 640.5, "global": false}"#,
      "rate limited", .retried(after: 640)
    ),
    (.discord, 404, #"{"message": "Unknown Webhook", "code": 10015}"#, "deleted", .disabled),
    (.discord, 502, "<html>Bad gateway</html>", "502", .retried(after: 7)),
    (.apprise, 204, "", "no services", .dropped),
    (.apprise, 424, #"{"error": "failed"}"#, "could not reach", .dropped),
    (.webhook, 404, "", "404", .retried(after: 7)), (.webhook, 410, "", "410", .disabled),
  ]

  @Test(arguments: errors)
  func anErrorIsShownAndDecidesWhatHappensNext(
    kind: Channel.Kind,
    status: Int,
    body: String,
    shown: String,
    fate: Fate
  ) async throws {
    try await run(kind) { stack, user, service, _ in
      service.answer { _ in .json(body, status: status) }
      let start = stack.clock.now
      try await stack.notify(user)
      let failing = try await user.channel(kind)
      #expect(
        failing.failure?.contains(shown) == true && failing.failedAt != nil
          && failing.enabled == (fate != .disabled)
      )
      guard case .retried(let wait) = fate else {
        return #expect(try await stack.waitingDeliveries == 0)
      }
      #expect(try await stack.db.one("SELECT retry_at FROM delivery") >= start + wait)
      service.answer { _ in .json("{}") }
      try await stack.pass(hours: 1)
      #expect(try await user.channel(kind).failure == nil)
      #expect(try await stack.waitingDeliveries == 0)
    }
  }

  @Test(arguments: [Channel.Kind.ntfy, .apprise, .webhook])
  func aUsersAddressPassesTheGuard(kind: Channel.Kind) async throws {
    try await run(kind, settings: ["MAGPIE_ALLOW_NETWORKS": ""]) { stack, user, service, channel in
      try await stack.notify(user)
      #expect(try await user.channel(kind).failure?.contains("MAGPIE_ALLOW_NETWORKS") == true)
      #expect(try await user.client.call(ChannelRoutes.test, channel.id).failures.count == 1)
      #expect(service.requests.isEmpty)
    }
  }

  @Test func aBadTargetNamesItsField() async throws {
    let cases: [(Channel.Kind, ChannelTarget, String)] = [
      (.email, ChannelTarget(), "kind"),
      (.webhook, ChannelTarget(url: "file:///etc/hostname"), "target.url"),
      (.webhook, ChannelTarget(url: "https://hook.example", token: "short"), "target.token"),
      (.ntfy, ChannelTarget(url: "https://ntfy.example/"), "target.url"),
      (.ntfy, ChannelTarget(url: "https://ntfy.example/a", token: "a\r\nb"), "target.token"),
      (.telegram, ChannelTarget(token: "1:a/../b", chatId: "1"), "target.token"),
      (.telegram, ChannelTarget(token: "1:a"), "target.chatId"),
      (.discord, ChannelTarget(url: "https://discord.example/channels/1"), "target.url"),
      (.apprise, ChannelTarget(url: "https://apprise.example/notify"), "target.services"),
    ]
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      for (kind, target, field) in cases {
        #expect(try await refusal { try await user.addChannel(kind, target) }?.field == field)
      }
      #expect(
        try await user.client.call(ChannelRoutes.list, PageQuery()).items.map(\.kind) == [
          .inbox, .push,
        ]
      )
    }
  }

  @Test func mailGoesOnlyToAVerifiedAddress() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      let (user, refused) = try await (stack.signUp(), stack.signUp(email: "refused@example.com"))
      try await stack.notify(user, "Too early")
      #expect(try await user.channel(.email).failure?.contains("Verify") == true)
      try await stack.db.execute("UPDATE account SET email_verified_at = now()")
      try await stack.notify(user, Self.title)
      #expect(
        try await smtp.mail(to: user.email, containing: "\(stack.url)/things/1").subject
          == Self.title
      )
      #expect(smtp.received(by: user.email).count == 2)
      try await stack.notify(refused)
      #expect(try await refused.channel(.email).failure?.contains("550") == true)
      #expect(try await stack.waitingDeliveries == 0)
    }
  }
}
