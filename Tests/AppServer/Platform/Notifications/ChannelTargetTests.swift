import API
import Crypto
import Foundation
import HTTPClient
import TestSupport
import Testing

@testable import Notifications

/// Requests are built and never sent.
@Suite struct ChannelTargetTests {
  @Test func anyTypedAddressIsRefusedByFieldOrGuarded() throws {
    let hosts = [
      "a.example", "[2001:db8::1]", "è.example", "u:p@a.example", "a%2Fb%00", "a:0",
      "a:99999999999999999999", "[", "",
      " ",
    ]
    let pieces = [
      "/", "//", "/notify", "/api/webhooks/1/a", "/t", "%2F", "%", "%00", "?thread_id=", "#",
      "\r\n", "..", "😀", "@",
      "\\",
    ]
    let addresses = ServiceAddresses(
      telegram: "https://telegram.example",
      discord: "https://discord.example"
    )
    let message = OutgoingMessage(
      id: UUID(),
      kind: "news",
      title: "a",
      body: "b",
      path: "/",
      link: "/",
      createdAt: Date()
    )
    let sender = WebPushSender(key: try P256PrivateKey(), contact: "mailto:operator@example.com")
    var subscription = try #require(Browser(service: "").registration.webPush)
    var random = SeededRandom(seed: 21)
    var built = 0
    for _ in 0..<2000 {
      let url =
        "https://" + random.pick(hosts)
        + (0..<random.int(0...3)).map { _ in random.pick(pieces) }.joined()
      let kind = random.pick([Channel.Kind.ntfy, .discord, .webhook, .apprise, .push])
      subscription.endpoint = url
      let target = ChannelTarget(
        url: url,
        token: WebhookChannel.newSigningSecret(),
        services: "json://a.example"
      )
      do {
        let request =
          try kind.service?.init(target).request(for: message, addresses: addresses, now: Date())
          ?? sender.request(for: message, to: subscription, now: Date())
        #expect(
          request.trust == .guarded
            || request.url.hasPrefix("https://discord.example/api/v10/webhooks/"),
          "\(url)"
        )
        built += 1
      } catch let problem as Problem {
        #expect(["target.url", "webPush.endpoint"].contains(problem.field), "\(url)")
      }
    }
    #expect((200...1800).contains(built))
  }
}
