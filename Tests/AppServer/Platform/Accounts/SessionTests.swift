import API
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import Testing

@Suite struct SessionTests {
  @Test func accessExpiresButTheSessionLastsUntilSignOut() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      stack.clock.advance(days: 900)
      #expect(try await stack.status(with: user.token) == 401)
      let renewed = try await stack.refresh(user.session)
      #expect(try await stack.status(with: renewed.accessToken) == 200)
      try await stack.user(renewed).client.call(AuthRoutes.logout)
      #expect(try await stack.status(with: renewed.accessToken) == 401)
      #expect(try await refusal { try await stack.refresh(renewed) }?.status == 401)
    }
  }

  @Test func twoTabsThatRefreshAtOnceGetTheSameSuccessor() async throws {
    try await TestStack.run { stack in
      let first = try await stack.signUp().session
      async let (left, right) = (stack.refresh(first), stack.refresh(first))
      let tabs = try await [left, right]
      #expect(
        tabs[0].refreshToken == tabs[1].refreshToken && tabs[0].refreshToken != first.refreshToken
      )
      for tab in tabs { #expect(try await stack.status(with: tab.accessToken) == 200) }
      stack.clock.advance(hours: 1)
      #expect(try await stack.status(with: stack.refresh(tabs[0]).accessToken) == 200)
    }
  }

  @Test(arguments: [(1, 31.0), (2, 0.0)])
  func reuseEndsTheFamilyAndNoOther(rotations: Int, secondsLater: Double) async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let otherDevice = try await stack.logIn(user.email)
      var latest = user.session
      for _ in 0..<rotations { latest = try await stack.refresh(latest) }
      #expect(try await stack.status(with: latest.accessToken) == 200)
      stack.clock.advance(seconds: secondsLater)
      #expect(try await refusal { try await stack.refresh(user.session) }?.status == 401)
      #expect(try await refusal { try await stack.refresh(latest) }?.status == 401)
      #expect(try await stack.status(with: latest.accessToken) == 401)
      #expect(try await stack.status(with: otherDevice.token) == 200)
    }
  }

  @Test(arguments: ["http://192.0.2.7:8080", "https://magpie.example"])
  func aBrowsersRefreshTokenLivesInACookie(origin: String) async throws {
    try await TestStack.run { stack in
      let body =
        #"{"email": "\#(try await stack.signUp().email)", "password": "\#(TestUser.password)", "useCookie": true}"#
      let login = try await stack.send(
        "POST",
        "/api/v1/auth/login",
        body: body,
        headers: ["Origin": origin]
      )
      let cookie = try #require(login.headers["Set-Cookie"]).components(separatedBy: "; ")
      #expect(Set(cookie).isSuperset(of: ["HttpOnly", "SameSite=Strict", "Path=/api/v1/auth"]))
      #expect(cookie.contains("Secure") == origin.hasPrefix("https"))

      let refresh = try await stack.send(
        "POST",
        "/api/v1/auth/refresh",
        headers: ["Cookie": "other=1; \(cookie[0])"]
      )
      #expect(refresh.status == 200 && refresh.headers["Set-Cookie"]?.hasPrefix(cookie[0]) == false)
      #expect(!login.text.contains("mgr_") && !refresh.text.contains("mgr_"))
      let logout = try await stack.send(
        "POST",
        "/api/v1/auth/logout",
        token: refresh.json["accessToken"]?.text
      )
      #expect(logout.headers["Set-Cookie"]?.contains("Max-Age=0") == true)
      let fromAForm = try await stack.send(
        "POST",
        "/api/v1/auth/login",
        body: body,
        headers: ["Content-Type": "text/plain"]
      )
      #expect(fromAForm.status == 415 && fromAForm.headers["Set-Cookie"] == nil)
    }
  }

  @Test func devicesAreListedAndSignedOut() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let agent =
        "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"
      let phone = try await stack.send(
        "POST",
        "/api/v1/auth/login",
        body: #"{"email": "\#(user.email)", "password": "\#(TestUser.password)"}"#,
        headers: ["User-Agent": agent]
      )
      let devices = try await user.client.call(AccountRoutes.sessions, PageQuery()).items
      #expect(devices.map(\.isCurrent) == [false, true])
      #expect([devices[0].name, devices[0].address] == ["Chrome, Android", "127.0.0.1"])
      try await user.client.call(AccountRoutes.endSession, devices[0].id)
      #expect(try await stack.status(with: phone.json["accessToken"]?.text) == 401)
    }
  }

  @Test func aPersonalTokenServesScriptsButCannotManageTheAccount() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let lasting = try await user.client.call(
        AccountRoutes.createToken,
        PersonalTokenRequest(name: "Backup")
      )
      let brief = try await user.client.call(
        AccountRoutes.createToken,
        PersonalTokenRequest(name: "Brief", expiresAt: stack.clock.now + 3600)
      )
      #expect(try await stack.status(with: brief.token) == 200)
      stack.clock.advance(days: 30)
      #expect(
        try await [stack.status(with: lasting.token), stack.status(with: brief.token)] == [
          200, 401,
        ]
      )

      let script = try stack.client(Credentials(accessToken: #require(lasting.token)))
      #expect(
        try await refusal {
          try await script.call(AccountRoutes.createToken, PersonalTokenRequest(name: "More"))
        }?
        .status == 403
      )
      #expect(try await refusal { try await script.call(AccountRoutes.export) }?.status == 403)
      #expect(
        try await refusal {
          try await script.call(
            AccountRoutes.delete,
            AccountDeletion(currentPassword: TestUser.password)
          )
        }?.status == 403
      )
      #expect(
        try await script.call(AccountRoutes.tokens, PageQuery()).items.map {
          $0.token == nil && $0.lastUsedAt != nil
        }
          == [true, true]
      )
      try await user.client.call(AccountRoutes.revokeToken, lasting.id)
      #expect(try await stack.status(with: lasting.token) == 401)
    }
  }
}

extension ReachableService {
  func refresh(_ session: Session) async throws -> Session {
    try await client().call(AuthRoutes.refresh, RefreshRequest(refreshToken: session.refreshToken))
  }

  func status(with token: String?) async throws -> Int {
    try await send("GET", "/api/v1/me", token: token).status
  }
}
