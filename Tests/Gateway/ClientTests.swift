import API
import MagpieClient
import TestStack
import Testing

@Suite struct ClientTests {
  @Test func callsThatMeetAnExpiredTokenShareOneRefresh() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      for _ in 0..<2 {
        let before = await user.client.credentials
        stack.clock.advance(days: 1)
        async let (first, second) = (
          user.client.call(AccountRoutes.me), user.client.call(AccountRoutes.me)
        )
        #expect(try await [first.id, second.id] == [user.id, user.id])
        #expect(await user.client.credentials?.refreshToken != before?.refreshToken)
      }
    }
  }

  @Test func aRepeatedKeyGivesTheFirstReplyAndPagesAreJoined() async throws {
    try await TestStack.run { stack in
      let client = try await stack.signUp().client
      for name in ["a", "b", "a", "c", "b"] {
        try await client.call(
          AccountRoutes.createToken,
          PersonalTokenRequest(name: name),
          idempotencyKey: name
        )
      }
      #expect(
        try await client.items(AccountRoutes.tokens, PageQuery(), pageSize: 2).all().map(\.name)
          .sorted() == [
            "a", "b", "c",
          ]
      )
      let other = PersonalTokenRequest(name: "other")
      #expect(
        try await refusal {
          try await client.call(AccountRoutes.createToken, other, idempotencyKey: "a")
        }?.status
          == 422
      )
    }
  }
}
