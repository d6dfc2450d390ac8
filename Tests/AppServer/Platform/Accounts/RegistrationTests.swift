import API
import Accounts
import Database
import Foundation
import HTTPClient
import MagpieClient
import PlatformAssembly
import Server
import Service
import TestStack
import Testing

@Suite struct RegistrationTests {
  @Test func registersAndSignsInWhateverTheCase() async throws {
    try await TestStack.run { stack in
      let body =
        #"{"firstName": " Zoë ", "lastName": "User", "email": "Some.One@Example.COM", "password": "caff\u00e8 lungo", "acceptTerms": true}"#
      let response = try await stack.send(
        "POST",
        "/api/v1/auth/register",
        body: body,
        headers: ["Accept-Language": "xx, it-IT;q=0.8"]
      )
      let session: Session = try JSON.decode(from: JSON.encode(response.json))
      #expect(response.status == 201)
      #expect([session.user.email, session.user.firstName] == ["some.one@example.com", "Zoë"])
      #expect(
        session.user.username.hasPrefix("zoe") && session.user.language == .it
          && !session.user.isAdmin
      )
      #expect(
        try await stack.logIn("SOME.ONE@example.com", password: "caffe\u{300} lungo").id
          == session.user.id
      )
      #expect(
        try await refusal { try await stack.signUp(email: "some.one@EXAMPLE.com") }?.code
          == "email-taken"
      )
    }
  }

  @Test func badInputNamesItsField() async throws {
    let spoilers: [(String, (inout Registration) -> Void)] = [
      ("firstName", { $0.firstName = " " }), ("lastName", { $0.lastName = "a\nb" }),
      ("email", { $0.email = "nobody" }),
      ("password", { $0.password = "short" }),
      ("password", { $0.password = String(repeating: "x", count: 2000) }),
      ("acceptTerms", { $0.acceptTerms = false }), ("timeZone", { $0.timeZone = "Mars/Olympus" }),
      ("deviceName", { $0.deviceName = "\u{7}" }), ("setupToken", { $0.setupToken = "a guess" }),
    ]
    try await TestStack.run { stack in
      for (field, spoil) in spoilers {
        var form = Registration.sample()
        spoil(&form)
        let problem = try await refusal { try await stack.client().call(AuthRoutes.register, form) }
        #expect(problem?.status == 422 && problem?.field == field, "\(field)")
      }
      #expect(try await stack.db.one("SELECT count(*) FROM account") == 0)
    }
  }

  @Test func theDatabaseHoldsNoPasswordAndNoToken() async throws {
    try await TestStack.run { stack in
      let session = try await stack.client().call(
        AuthRoutes.register,
        Registration.sample(),
        idempotencyKey: UUID().uuidString
      )
      let script = try await stack.user(session).client.call(
        AccountRoutes.createToken,
        PersonalTokenRequest(name: "Script")
      )
      #expect(try await stack.stores(session.user.email))
      #expect(try await stack.stores("$argon2id$"))
      let halves = try #require(session.refreshToken).split(separator: ".").map(String.init)
      for secret in try [TestUser.password, session.accessToken, #require(script.token)] + halves {
        #expect(try await !stack.stores(secret))
      }
    }
  }

  @Test(arguments: [
    ([:], RegistrationMode.open, VisitorAccess.add),
    (["MAGPIE_PUBLIC_URL": "https://magpie.example"], .invitation, .browse),
    (
      [
        "MAGPIE_PUBLIC_URL": "https://magpie.example", "MAGPIE_REGISTRATION": "open",
        "MAGPIE_VISITORS": "off",
      ], .open,
      .off
    ),
  ])
  func defaultsTightenWithAPublicAddress(
    settings: [String: String],
    mode: RegistrationMode,
    visitors: VisitorAccess
  ) async throws {
    try await TestStack.run(settings: settings) { stack in
      let offered = try await stack.client().call(AuthRoutes.capabilities)
      #expect(offered.registration == mode && offered.visitors == visitors)
      #expect(
        try await refusal { try await stack.signUp() }?.code
          == (mode == .open ? nil : "invitation-required")
      )
      let visit = try await refusal {
        try await stack.client().call(DeviceRoutes.remove, PushDevice.ID())
      }
      #expect(visit?.status == (visitors == .off ? 401 : 404))
      let adding = try await refusal {
        try await stack.application.platform.accounts.policy.admitAdding(nil, from: "192.0.2.1")
      }
      #expect(adding?.status == (visitors == .add ? nil : 401))
    }
  }

  @Test func anInvitationWorksOnceAndExpires() async throws {
    try await TestStack.run(settings: ["MAGPIE_REGISTRATION": "invitation"]) { stack in
      let admin = try await stack.signUpAdmin()
      func invite() async throws -> Invitation {
        try await admin.client.call(UserAdminRoutes.invite, InvitationRequest())
      }
      func register(with invitation: Invitation, email: String? = nil) async throws -> String? {
        var form = Registration.sample(email: email)
        form.invitation = try invitation.url.linkToken
        return try await refusal { try await stack.client().call(AuthRoutes.register, form) }?.code
      }
      let (used, revoked, old) = try await (invite(), invite(), invite())
      #expect(try await register(with: used, email: admin.email) == "email-taken")
      #expect(try await register(with: used) == nil)
      #expect(try await register(with: used) == "invalid-invitation")
      try await admin.client.call(UserAdminRoutes.revokeInvitation, revoked.id)
      #expect(try await register(with: revoked) == "invalid-invitation")
      stack.clock.advance(days: 15)
      #expect(try await register(with: old) == "invalid-invitation")
      let listed = try await admin.client.call(UserAdminRoutes.invitations, PageQuery()).items
      #expect(
        listed.map { $0.usedAt != nil } == [false, true] && listed.allSatisfy { $0.url == nil }
      )
    }
  }

  @Test func addingHasADailyQuota() async throws {
    try await TestStack.run(settings: ["MAGPIE_RATE_LIMIT": "on", "MAGPIE_ADD_QUOTA": "3"]) {
      stack throws in
      func add(
        _ count: Int,
        as caller: Caller?,
        from address: String = "2001:db8::1"
      ) async throws -> Int? {
        try await refusal {
          try await stack.application.platform.accounts.policy.admitAdding(
            caller,
            from: address,
            count: count
          )
        }?.status
      }
      let user = Caller(id: User.ID(), isAdmin: false)
      #expect(
        try await [add(2, as: user), add(2, as: user), add(1, as: user), add(1, as: user)] == [
          nil, 429, nil, 429,
        ]
      )
      #expect(
        try await [
          add(3, as: nil), add(1, as: nil, from: "2001:db8::2"), add(1, as: nil, from: "192.0.2.1"),
        ] == [
          nil, 429, nil,
        ]
      )
      #expect(try await add(100, as: Caller(id: User.ID(), isAdmin: true)) == nil)
      stack.clock.advance(days: 1)
      #expect(try await add(3, as: user) == nil)
    }
  }
}
