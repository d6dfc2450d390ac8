import API
import Crypto
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import TestSupport
import Testing

@testable import Notifications

@Suite struct PushTests {
  @Test func encryptionMatchesTheExampleOfRFC8291() throws {
    func bytes(_ text: String) throws -> [UInt8] { try #require([UInt8](base64URL: text)) }
    let sender = try P256PrivateKey(
      scalar: bytes("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"),
      point: bytes(
        "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"
      )
    )
    let browser = try P256PublicKey(
      point: bytes(
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
      )
    )
    let message = try WebPushEncryption(
      browserKey: browser,
      authSecret: bytes("BTBZMqHH6r4Tts7J_aSIgg")
    )
    .encrypt(
      Array("When I grow up, I want to be a watermelon".utf8),
      senderKey: sender,
      salt: bytes("DGv6ra1nlYgDCS1FRnbzlw")
    )
    #expect(
      message.base64URL
        == "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
        + "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
  }

  @Test(arguments: [
    ("magpie@localhost", true), ("magpie@nas.local", true), ("magpie@mail.example.com", true),
    ("a@b.home.arpa", true),
    ("magpie@mylan.net", false),
  ])
  func aSenderThatAppleWouldRefuseGivesWayToThePublicAddress(sender: String, givesWay: Bool) {
    let contact = PushContact(
      chosen: nil,
      others: ["mailto:\(sender)", "https://magpie.mylan.net"]
    )
    #expect(contact.address == (givesWay ? "https://magpie.mylan.net" : "mailto:\(sender)"))
  }

  @Test func aGoalIsUrgentAndShortLivedAndApplesRefusalIsTold() async throws {
    let service = try await StandIn { _ in .json(#"{"reason": "BadJwtToken"}"#, status: 403) }
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      try await user.client.call(DeviceRoutes.register, Browser(service: service.url).registration)
      var goal = NewNotification.news(for: user.id)
      goal.kind = NotificationKind("football-goal", title: goal.title)
      try await stack.notify([goal])
      try await stack.notify(user)
      #expect(
        service.requests.map { [$0.headers["ttl"], $0.headers["urgency"]] } == [
          ["900", "high"], ["86400", "high"],
        ]
      )
      let channels = try await stack.send("GET", "/api/v1/channels", token: user.token).text
      #expect(channels.contains("403: BadJwtToken. Set MAGPIE_PUSH_CONTACT"))
    }
  }

  @Test func anIndependentLibraryReadsWhatABrowserIsSent() async throws {
    let service = try await StandIn { _ in .text("", status: 201) }
    try await TestStack.run(settings: ["MAGPIE_PUSH_CONTACT": "mailto:operator@example.com"]) {
      stack in
      let (user, browser) = try await (stack.signUp(), Browser(service: service.url))
      try await user.client.call(DeviceRoutes.register, browser.registration)
      try await stack.notify(user, "Caffè")
      try await stack.notify(user, body: String(repeating: "\u{1}\"", count: 5000))
      try #require(service.requests.count == 2)
      let request = service.requests[0]
      #expect(
        request.path == browser.path && request.headers["content-encoding"] == "aes128gcm"
          && request.headers["ttl"] != nil
      )
      let read = try await browser.read(request)
      #expect(
        [read["title"], read["body"], read["url"], read["contact"]] == [
          "Caffè", "Now 19,99 €", "\(stack.url)/things/1", "mailto:operator@example.com",
        ]
      )
      #expect(
        try await read["serverKey"] == stack.client().call(AuthRoutes.capabilities).vapidPublicKey
      )
      #expect(
        try await browser.read(service.requests[1])["body"]?.hasSuffix("…") == true
          && service.requests[1].body.count <= 4096
      )
      #expect(try await !stack.stores(browser.path))
    }
  }

  @Test func aDeviceFollowsTheSessionAndStillGetsBroadcasts() async throws {
    let service = try await StandIn { _ in .text("", status: 201) }
    try await TestStack.run { stack in
      let (user, admin, browser) = try await (
        stack.signUp(), stack.signUpAdmin(), Browser(service: service.url)
      )
      var registration = browser.registration
      registration.language = .it
      let anonymous = try await stack.client().call(DeviceRoutes.register, registration)
      #expect(try await user.client.call(DeviceRoutes.register, registration).id == anonymous.id)
      #expect(
        try await user.client.call(DeviceRoutes.list, PageQuery()).items.map(\.id) == [anonymous.id]
      )

      service.answer { _ in .text("", status: 429, headers: ["Retry-After": "300"]) }
      try await stack.notify(user, "Queued before signing out")
      try await user.client.call(AuthRoutes.logout)
      service.answer { _ in .text("", status: 201) }
      try await stack.pass(seconds: 400)
      try await stack.notify(user, "After signing out")
      #expect(service.requests.count == 1)

      let sent = try await admin.client.call(
        NotificationRoutes.broadcast,
        BroadcastRequest(title: "Upgrade", body: "Tonight", italianTitle: "Aggiornamento")
      )
      try await stack.settle()
      #expect(sent.users == 2 && sent.anonymousDevices == 1 && service.requests.count == 2)
      #expect(try await browser.read(#require(service.requests.last))["title"] == "Aggiornamento")
      #expect(try await admin.inbox().map(\.title) == ["Upgrade"])
      let elsewhere = BroadcastRequest(title: "a", body: "b", path: "//other.example")
      #expect(
        try await refusal { try await admin.client.call(NotificationRoutes.broadcast, elsewhere) }?
          .field == "path"
      )
    }
  }

  @Test(arguments: [404, 410])
  func aTestReachesOneDeviceOrAllAndDeadOnesAreRemoved(status: Int) async throws {
    let service = try await StandIn { _ in .text("", status: 201) }
    try await TestStack.run { stack in
      let (user, live, dead) = try await (
        stack.signUp(), Browser(service: service.url), Browser(service: service.url)
      )
      service.answer { [path = dead.path] in .text("", status: $0.path == path ? status : 201) }
      let device = try await user.client.call(DeviceRoutes.register, live.registration)
      try await user.client.call(DeviceRoutes.register, dead.registration)
      #expect(
        try await user.client.call(DeviceRoutes.test, device.id)
          == DeliveryReport(delivered: 1, failures: [])
      )
      #expect(service.requests.map(\.path) == [live.path])
      let report = try await user.client.call(ChannelRoutes.test, user.channel(.push).id)
      #expect(report.delivered == 1 && report.failures.count == 1)
      #expect(
        try await user.client.call(DeviceRoutes.list, PageQuery()).items.map(\.id) == [device.id]
      )
    }
  }

  @Test func anEndpointPassesTheGuard() async throws {
    let service = try await StandIn { _ in .text("", status: 201) }
    try await TestStack.run(settings: ["MAGPIE_ALLOW_NETWORKS": ""]) { stack in
      let user = try await stack.signUp()
      try await user.client.call(DeviceRoutes.register, Browser(service: service.url).registration)
      try await stack.notify(user)
      #expect(
        try await user.channel(.push).failure?.contains("MAGPIE_ALLOW_NETWORKS") == true
          && service.requests.isEmpty
      )
    }
  }

  @Test func aBadRegistrationNamesItsField() async throws {
    try await TestStack.run { stack in
      var offCurve = try Browser(service: "https://push.example").registration
      offCurve.webPush?.keys.p256dh = ([4] + [UInt8](repeating: 1, count: 64)).base64URL
      let cases = try [
        (offCurve, "webPush.keys.p256dh"),
        (Browser(service: "ftp://push.example").registration, "webPush.endpoint"),
        (DeviceRegistration(), "webPush"), (DeviceRegistration(fcmToken: "token"), "fcmToken"),
      ]
      for (registration, field) in cases {
        #expect(
          try await refusal { try await stack.client().call(DeviceRoutes.register, registration) }?
            .field == field
        )
      }
    }
  }
}
