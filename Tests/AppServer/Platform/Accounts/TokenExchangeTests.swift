import API
import Crypto
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct TokenExchangeTests {
  private let person: JSONValue = [
    "sub": "1001", "email": "person@example.com", "email_verified": true,
  ]

  private func exchange(
    _ stack: TestStack,
    _ provider: ProviderStandIn,
    _ token: String,
    nonce: String? = nil
  ) async throws -> Problem? {
    let request = ProviderTokenRequest(idToken: token, nonce: nonce, acceptTerms: true)
    return try await refusal {
      try await stack.client().call(ProviderRoutes.exchange, provider.id, request)
    }
  }

  @Test(arguments: ["google", "apple", "facebook", "oidc"])
  func onlyATokenThatPassesEveryCheckSignsIn(id: String) async throws {
    let provider = try await ProviderStandIn(id)
    let now = Int(Date().timeIntervalSince1970)
    let faults: [(claim: String, value: JSONValue, complaint: String)] = [
      ("iss", "https://other.example", "issuer"), ("aud", "other-app", "another app"),
      ("aud", [.string(ProviderStandIn.appID), "other-app"], "another app"),
      ("exp", .integer(now - 120), "expired"),
      ("exp", .null, "claim"), ("nbf", .integer(now + 9000), "not valid yet"),
      ("nonce", "unasked", "nonce"),
      ("sub", "", "nobody"),
    ]
    try await TestStack.run(settings: provider.settings) { stack in
      for fault in faults {
        var claims = person
        claims[fault.claim] = fault.value
        let problem = try await exchange(stack, provider, provider.idToken(claims))
        #expect(
          problem?.status == 401 && problem?.detail.contains(fault.complaint) == true,
          "\(fault)"
        )
      }
      #expect(
        try await exchange(stack, provider, provider.idToken(person, signedBy: RSAPrivateKey()))?
          .detail.contains(
            "signature"
          ) == true
      )
      #expect(try await exchange(stack, provider, "not.a.token")?.status == 401)
      #expect(
        try await exchange(stack, provider, provider.idToken(person), nonce: "expected")?.status
          == 401
      )
      for nonce in ["expected", SHA256.digest("expected".utf8).hex] {
        var claims = person
        claims["nonce"] = .string(nonce)
        #expect(
          try await exchange(stack, provider, provider.idToken(claims), nonce: "expected") == nil
        )
        let replay = try await exchange(stack, provider, provider.idToken(claims), nonce: nonce)
        #expect(replay?.detail.contains("already used") == true)
      }
    }
  }

  @Test func followsKeyRotationWithoutFloodingTheProvider() async throws {
    let google = try await ProviderStandIn("google")
    try await TestStack.run(settings: google.settings) { stack in
      let old = try google.idToken(person)
      for _ in 1...3 { #expect(try await exchange(stack, google, old) == nil) }
      try google.rotateKey()
      stack.clock.advance(seconds: 11)
      #expect(try await exchange(stack, google, google.idToken(person)) == nil)
      for _ in 1...3 { #expect(try await exchange(stack, google, old)?.status == 401) }
      #expect(google.server.requests.count { $0.path == "/keys" } == 2)
    }
  }

  @Test func facebooksAccessTokenMustBeThisApps() async throws {
    let facebook = try await ProviderStandIn("facebook")
    try await TestStack.run(settings: facebook.settings) { stack in
      func signIn(_ token: String) async throws -> User {
        try await stack.client().call(
          ProviderRoutes.exchange,
          "facebook",
          ProviderTokenRequest(accessToken: token, acceptTerms: true)
        ).user
      }
      for token in ["other-app", "expired"] {
        #expect(try await refusal { try await signIn(token) }?.status == 401)
      }
      let user = try await signIn(ProviderStandIn.clientID)
      #expect(
        [user.email, user.firstName] == ["graph@example.com", "Graph"] && !user.emailVerified
      )
      let limitedLogin = try ProviderTokenRequest(idToken: facebook.idToken(["sub": "1001"]))
      #expect(
        try await stack.client().call(ProviderRoutes.exchange, "facebook", limitedLogin).user.id
          == user.id
      )
    }
  }

  @Test func aFirstSignInObeysTheRegistrationModeAndTheTerms() async throws {
    let apple = try await ProviderStandIn("apple")
    try await TestStack.run(
      settings: apple.settings.merging(["MAGPIE_REGISTRATION": "invitation"]) { $1 }
    ) { stack in
      var request = try ProviderTokenRequest(
        idToken: apple.idToken(person),
        firstName: "From\nthe app"
      )
      func signIn() async throws -> User {
        try await stack.client().call(ProviderRoutes.exchange, "apple", request).user
      }
      #expect(try await refusal(of: signIn)?.code == "invitation-required")
      request.invitation = try await stack.signUpAdmin().client.call(
        UserAdminRoutes.invite,
        InvitationRequest()
      ).url
        .linkToken
      #expect(try await refusal(of: signIn)?.field == "acceptTerms")
      request.acceptTerms = true
      #expect(try await signIn().firstName == "Fromthe app")
      #expect(
        try await exchange(stack, apple, apple.idToken(["sub": "no address"]))?.code == "no-email"
      )
    }
  }
}
