import API
import MagpieClient
import TestStack
import Testing

@Suite struct TokenScopeTests {
  @Test(arguments: [
    (TokenScope.full, [200, 200, 200, 200, 200, 200, 200]),
    (.read, [200, 200, 403, 403, 200, 403, 403]),
    (.extension, [403, 403, 403, 403, 200, 403, 403]),
  ])
  func aTokenDoesWhatItsScopeAllows(scope: TokenScope, statuses: [Int]) async throws {
    try await TestStack.run { stack in
      var request = PersonalTokenRequest(name: "Script")
      request.scope = scope
      let made = try await stack.signUpAdmin().client.call(AccountRoutes.createToken, request)
      #expect(made.scope == scope)
      func status(_ method: String, _ path: String, body: String? = nil) async throws -> Int {
        try await stack.send(method, "/api/v1" + path, body: body, token: made.token).status
      }
      let answers = try await [
        status("GET", "/me"), status("GET", "/trackings"), status("PATCH", "/me", body: "{}"),
        status("GET", "/admin/users"), status("GET", "/pages/tracked"),
        status("GET", "/notifications/feed"), status("GET", "/agenda/feed"),
      ]
      #expect(answers == statuses)
      #expect(
        try await [status("DELETE", "/me/token"), status("GET", "/pages/tracked")] == [204, 401]
      )
    }
  }
}
