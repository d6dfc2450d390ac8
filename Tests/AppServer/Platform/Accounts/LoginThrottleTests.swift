import API
import Foundation
import HTTPClient
import TestStack
import Testing

@Suite struct LoginThrottleTests {
  private static let settings = ["MAGPIE_RATE_LIMIT": "on", "MAGPIE_TRUSTED_PROXIES": "127.0.0.1"]

  private func attempt(
    _ stack: TestStack,
    _ email: String,
    _ password: String = "wrong",
    from host: Int = 1
  ) async throws -> HTTPResponse {
    try await stack.send(
      "POST",
      "/api/v1/auth/login",
      body: #"{"email": "\#(email)", "password": "\#(password)"}"#,
      headers: ["X-Forwarded-For": "192.0.2.\(host)"]
    )
  }

  @Test func aKnownAndAnUnknownAddressAreRefusedAlike() async throws {
    try await TestStack.run(settings: Self.settings) { stack in
      let user = try await stack.signUp()
      for number in 1...11 {
        let (known, unknown) = try await (
          attempt(stack, user.email), attempt(stack, "nobody@example.com")
        )
        #expect(known.status == (number <= 10 ? 401 : 429) && unknown.status == known.status)
        #expect(try known.json["detail"] == unknown.json["detail"])
      }
      let locked = try await attempt(stack, user.email, TestUser.password)
      #expect(locked.status == 429 && (1...900).contains(locked.retryAfter ?? 0))
      #expect(try await attempt(stack, user.email, TestUser.password, from: 2).status == 200)
      stack.clock.advance(seconds: 901)
      #expect(try await attempt(stack, user.email, TestUser.password).status == 200)
    }
  }

  @Test func oneAccountIsGuardedAgainstManyAddresses() async throws {
    try await TestStack.run(settings: Self.settings) { stack in
      let user = try await stack.signUp()
      for host in 1...41 {
        #expect(try await attempt(stack, user.email, from: host).status == (host <= 40 ? 401 : 429))
      }
    }
  }

  @Test func oneAddressCannotTryManyAccountsButMaySignInOften() async throws {
    try await TestStack.run(settings: Self.settings) { stack in
      let user = try await stack.signUp()
      for _ in 1...12 {
        #expect(try await attempt(stack, user.email, TestUser.password).status == 200)
      }
      for number in 1...101 {
        #expect(
          try await attempt(stack, "guess\(number)@example.com").status
            == (number <= 100 ? 401 : 429)
        )
      }
    }
  }
}
