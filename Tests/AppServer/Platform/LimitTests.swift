import API
import Database
import Foundation
import HTTPClient
import MagpieClient
import Notifications
import Runtime
import Service
import TestStack
import TestSupport
import Testing
import Wire

/// One heavy user, or a bad day, with the request limits on.
@Suite struct LimitTests {
  private let limited = ["MAGPIE_RATE_LIMIT": "on"]

  @Test func aClientsUnsentRepliesCountAsItsRunningRequests() async throws {
    try await TestStack.run(settings: limited) { stack in
      let server = stack.application
      let dispatcher = Dispatcher(
        server.registry.routes,
        authenticator: server.platform.authenticator,
        context: server.context
      )
      let heavy = WireRequest(operation: "getStatus", client: "heavy")
      var unsent: [WireResponse] = []
      for _ in 1...128 { unsent.append(await dispatcher.respond(to: heavy)) }

      let waiting = Task.immediate { await dispatcher.respond(to: heavy).status }
      let light = WireRequest(operation: "getStatus", client: "light")
      #expect(await dispatcher.respond(to: light).status == 200)
      waiting.cancel()
      #expect(await waiting.value != 200)
      unsent.removeLast()
      #expect(await dispatcher.respond(to: heavy).status == 200)
      #expect(unsent.allSatisfy { $0.status == 200 })
    }
  }

  private func failWrites(
    to table: SQL,
    when condition: SQL,
    code: SQL,
    in db: Database
  ) async throws {
    try await db.execute(
      "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Refused' USING errcode = '\(code)'; END $$"
    )
    try await db.execute(
      "CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON \(table) FOR EACH ROW WHEN (\(condition)) EXECUTE FUNCTION refuse()"
    )
  }

  private func createToken(_ stack: TestStack, for user: TestUser) async throws -> HTTPResponse {
    try await stack.send(
      "POST",
      "/api/v1/me/tokens",
      body: #"{"name": "Script"}"#,
      token: user.token,
      headers: ["Idempotency-Key": "once"]
    )
  }

  @Test func hangingWebhooksHoldUpNobodyElse() async throws {
    let isReleased = Recorder<Bool>()
    let hanging = try await StandIn { _ in
      try await waitUntil("the test is over") { !isReleased.all.isEmpty }
      return .text("")
    }
    let working = try await StandIn { _ in .text("") }
    defer { isReleased.add(true) }
    try await TestStack.run(settings: limited) { stack in
      let (heavy, light) = try await (stack.signUp(), stack.signUp())
      for number in 1...16 {
        try await heavy.addChannel(.webhook, ChannelTarget(url: "\(hanging.url)/\(number)"))
      }
      try await light.addChannel(.webhook, ChannelTarget(url: working.url))
      try await stack.notify([.news(for: heavy.id)])
      try await waitUntil("the webhooks hang") { hanging.requests.count >= 4 }
      try await stack.notify([.news(for: light.id)])
      try await waitUntil("the other user's is sent") { working.requests.count == 1 }
      #expect(hanging.requests.count < 16)
      isReleased.add(true)
      try await waitUntil("all are sent") { hanging.requests.count >= 16 }
    }
  }

  @Test func aChangeIsCommittedWithItsKeyOrNotAtAll() async throws {
    try await TestStack.run(settings: limited) { stack in
      let user = try await stack.signUp()
      try await failWrites(
        to: "idempotency_key",
        when: "NEW.sealed_reply IS NOT NULL",
        code: "08006",
        in: stack.db
      )
      #expect(try await createToken(stack, for: user).status == 503)
      try await stack.db.execute("DROP TRIGGER refuse ON idempotency_key")
      for _ in 1...2 { #expect(try await createToken(stack, for: user).status == 201) }
      #expect(try await stack.db.one("SELECT count(*) FROM personal_token") == 1)
    }
  }

  @Test func aFullDiskIsNamed() async throws {
    try await TestStack.run(settings: limited) { stack in
      let user = try await stack.signUp()
      try await failWrites(to: "personal_token", when: "true", code: "53100", in: stack.db)
      #expect(try await createToken(stack, for: user).json["code"] == "disk-full")
    }
  }

  @Test func fileImportsAndAccountImportsAreCountedApart() async throws {
    try await TestStack.run(settings: limited) { stack in
      let user = try await stack.signUp()
      for _ in 1...10 {
        _ = try await stack.send("POST", "/api/v1/imports/kinds/urls", body: "", token: user.token)
      }
      let file = try await user.client.call(AccountRoutes.export).data
      #expect(
        try await user.client.call(AccountRoutes.import, Upload(file, options: Empty())).skipped
          == []
      )
    }
  }

  @Test func aLostRefreshReplyCanBeAskedForMuchLater() async throws {
    try await TestStack.run(settings: limited) { stack in
      let first = try await stack.signUp().session
      let request = RefreshRequest(refreshToken: first.refreshToken)
      let lost = try await stack.client().call(AuthRoutes.refresh, request)
      #expect(try await stack.send("GET", "/api/v1/me", token: first.accessToken).status == 200)
      stack.clock.advance(days: 3)
      #expect(
        try await stack.client().call(AuthRoutes.refresh, request).refreshToken == lost.refreshToken
      )
    }
  }
}
