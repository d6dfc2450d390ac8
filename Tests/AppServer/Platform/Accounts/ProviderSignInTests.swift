import API
import Crypto
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct ProviderSignInTests {
  private let person: JSONValue = [
    "sub": "1001", "email": "Person@example.com", "email_verified": true, "given_name": "Given",
    "family_name": "Family",
  ]

  /// Goes to the provider and back as a browser would, up to the last call.
  private func trip(
    _ stack: TestStack,
    to provider: ProviderStandIn,
    as person: JSONValue,
    user: String? = nil
  ) async throws -> ProviderFinishRequest {
    let start = try await stack.client().call(
      ProviderRoutes.start,
      provider.id,
      ProviderStartRequest(acceptTerms: true)
    )
    let (code, asked) = provider.consent(at: start.url, as: person)
    #expect(asked["client_id"] == ProviderStandIn.clientID)
    #expect(asked["code_challenge_method"] == "S256" || start.url.contains("/dialog/oauth?"))
    let path = try String(#require(asked["redirect_uri"]).trimmingPrefix(stack.url))
    var fields = "code=\(code)&state=\(asked["state"] ?? "")"
    if let user = user?.addingPercentEncoding(withAllowedCharacters: .alphanumerics) {
      fields += "&user=\(user)"
    }
    let back =
      asked["response_mode"] == "form_post"
      ? try await stack.send(
        "POST",
        path,
        body: fields,
        headers: ["Content-Type": "application/x-www-form-urlencoded"]
      )
      : try await stack.send("GET", "\(path)?\(fields)")
    let fragment = try ServedRequest.formFields(
      in: #require(back.headers["Location"]).trimmingPrefix("\(stack.url)/sign-in/callback#")
    )
    #expect(back.status == 303 && fragment["provider"] == provider.id)
    return ProviderFinishRequest(
      code: fragment["code"] ?? "",
      state: fragment["state"] ?? "",
      verifier: start.verifier,
      user: fragment["user"]
    )
  }

  private func signIn(
    _ stack: TestStack,
    at provider: ProviderStandIn,
    as person: JSONValue,
    user: String? = nil
  ) async throws -> Session {
    try await stack.client().call(
      ProviderRoutes.finish,
      provider.id,
      trip(stack, to: provider, as: person, user: user)
    )
  }

  @Test(arguments: [true, false])
  func facebookWorksWithOrWithoutTheSecretAndItsRefusalIsTold(hasSecret: Bool) async throws {
    let facebook = try await ProviderStandIn("facebook")
    let settings = facebook.settings.filter {
      hasSecret || $0.key != "MAGPIE_FACEBOOK_CLIENT_SECRET"
    }
    try await TestStack.run(settings: settings) { stack in
      let person: JSONValue = ["sub": "7", "email": "seven@example.com"]
      #expect(try await signIn(stack, at: facebook, as: person).user.email == "seven@example.com")
      #expect(facebook.server.requests.contains { $0.path == "/debug_token" } == hasSecret)
      var spoiled = try await trip(stack, to: facebook, as: person)
      spoiled.code = "other"
      let refused = try await refusal {
        try await stack.client().call(ProviderRoutes.finish, "facebook", spoiled)
      }
      #expect(
        refused?.detail.contains(hasSecret ? "Invalid verification code" : "invalid_grant") == true
      )
    }
  }

  @Test(arguments: ["google", "apple", "facebook", "oidc"])
  func theFirstSignInRegistersAndTheNextFindsTheAccount(id: String) async throws {
    let provider = try await ProviderStandIn(id)
    try await TestStack.run(settings: provider.settings) { stack in
      #expect(try await stack.client().call(AuthRoutes.capabilities).providers.map(\.id) == [id])
      let first = try await signIn(stack, at: provider, as: person).user
      #expect(
        [first.email, first.firstName, first.lastName] == ["person@example.com", "Given", "Family"]
          && !first.hasPassword
      )
      #expect(try await signIn(stack, at: provider, as: ["sub": "1001"]).user.id == first.id)
    }
  }

  @Test func applesNameComesOnceAndIsKept() async throws {
    let apple = try await ProviderStandIn("apple")
    try await TestStack.run(settings: apple.settings) { stack in
      let claims: JSONValue = ["sub": "7", "email": "relay@example.com", "email_verified": "true"]
      _ = try await signIn(
        stack,
        at: apple,
        as: claims,
        user:
          #"{"name": {"firstName": "Once & Only", "lastName": "Told"}, "email": "x@example.com"}"#
      )
      let later = try await signIn(stack, at: apple, as: claims).user
      #expect(
        [later.firstName, later.lastName, later.email] == [
          "Once & Only", "Told", "relay@example.com",
        ]
          && later.emailVerified
      )
    }
  }

  @Test func aTripCannotBeReplayedBorrowedOrFinishedLate() async throws {
    let google = try await ProviderStandIn("google")
    try await TestStack.run(settings: google.settings) { stack in
      func finish(_ request: ProviderFinishRequest) async throws -> String? {
        try await refusal {
          try await stack.client().call(ProviderRoutes.finish, "google", request)
        }?.code
      }
      let (own, other) = try await (
        trip(stack, to: google, as: person), trip(stack, to: google, as: person)
      )
      #expect(
        try await finish(.init(code: own.code, state: own.state, verifier: other.verifier))
          == "invalid-state"
      )
      #expect(try await [finish(own), finish(own)] == [nil, "invalid-state"])
      var injected = try await trip(stack, to: google, as: person)
      injected.code = other.code
      #expect(try await finish(injected) == "sign-in-refused")
      #expect(
        try await finish(trip(stack, to: google, as: ["sub": "1001", "nonce": "another trip's"]))
          == "sign-in-refused"
      )

      let late = try await trip(stack, to: google, as: person)
      stack.clock.advance(seconds: 601)
      #expect(try await finish(late) == "invalid-state")
      let duringOutage = try await trip(stack, to: google, as: person)
      google.server.answer { _ in .html("Down", status: 503) }
      #expect(try await finish(duringOutage) == "provider-unavailable")
      let denied = try await stack.send(
        "GET",
        "/api/v1/auth/providers/google/callback?error=access_denied%0D%0AX:1"
      )
      #expect(
        denied.headers["Location"]?.hasSuffix("#provider=google&error=access_denied%0D%0AX%3A1")
          == true
      )
    }
  }

  @Test(arguments: [(true, true), (true, false), (false, true)])
  func joinsAnAccountOnlyWhenBothSidesVerifiedTheAddress(ours: Bool, theirs: Bool) async throws {
    let provider = try await ProviderStandIn("oidc")
    try await TestStack.run(settings: provider.settings) { stack in
      let owner = try await ours ? stack.signUpAdmin() : stack.signUp()
      let claims: JSONValue = [
        "sub": "5", "email": .string(owner.email), "email_verified": .bool(theirs),
      ]
      if !ours || !theirs {
        #expect(
          try await refusal { try await signIn(stack, at: provider, as: claims) }?.code
            == "email-taken"
        )
        let back = try await trip(stack, to: provider, as: claims)
        try await owner.client.call(
          ProviderRoutes.link,
          IdentityLinkRequest(
            provider: "oidc",
            code: back.code,
            state: back.state,
            verifier: back.verifier
          )
        )
      }
      #expect(try await signIn(stack, at: provider, as: claims).user.id == owner.id)
    }
  }

  @Test func anAccountWithoutAPasswordIsNeverLockedOut() async throws {
    let google = try await ProviderStandIn("google")
    try await TestStack.run(settings: google.settings) { stack in
      let stale = try await stack.user(signIn(stack, at: google, as: person))
      let identity = try await #require(
        stale.client.call(ProviderRoutes.identities, PageQuery()).items.first
      )
      #expect(
        try await refusal { try await stale.client.call(ProviderRoutes.unlink, identity.id) }?.code
          == "last-sign-in"
      )
      stack.clock.advance(seconds: 601)
      let change = PasswordChange(newPassword: TestUser.password)
      #expect(
        try await refusal { try await stale.client.call(AccountRoutes.changePassword, change) }?
          .code == "sign-in-again"
      )
      let fresh = try await stack.user(signIn(stack, at: google, as: person))
      try await fresh.client.call(AccountRoutes.changePassword, change)
      try await fresh.client.call(ProviderRoutes.unlink, identity.id)
      #expect(try await stack.logIn(fresh.email).id == fresh.id)
    }
  }
}
