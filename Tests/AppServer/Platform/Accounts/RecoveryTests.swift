import API
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import Testing

@Suite struct RecoveryTests {
  @Test func aMailedLinkVerifiesTheAddressOnce() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      let user = try await stack.signUp(language: .it)
      let mail = try await smtp.mail(to: user.email, containing: "\(stack.url)/verify?token=")
      #expect(
        mail.subject == "Conferma il tuo indirizzo per Magpie" && !user.session.user.emailVerified
      )
      let link = try LinkToken(token: mail.token(forPath: "/verify"))
      let asReset = PasswordReset(token: link.token, password: "another password")
      #expect(
        try await refusal { try await stack.client().call(AuthRoutes.resetPassword, asReset) }?.code
          == "invalid-link"
      )
      try await stack.client().call(AuthRoutes.verifyEmail, link)
      #expect(try await user.client.call(AccountRoutes.me).emailVerified)
      #expect(
        try await refusal { try await stack.client().call(AuthRoutes.verifyEmail, link) }?.code
          == "invalid-link"
      )
    }
  }

  @Test func aResetRevealsNobodyAndEndsEveryWayIn() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      let user = try await stack.signUp()
      let script = try await user.client.call(
        AccountRoutes.createToken,
        PersonalTokenRequest(name: "Script")
      )
      for email in ["nobody@example.com", user.email.uppercased()] {
        #expect(
          try await stack.send(
            "POST",
            "/api/v1/auth/forgot-password",
            body: #"{"email": "\#(email)"}"#
          ).status == 204
        )
      }
      let token = try await smtp.mail(to: user.email, containing: "/reset").token(forPath: "/reset")
      func reset(to password: String) async throws -> String? {
        try await refusal {
          try await stack.client().call(
            AuthRoutes.resetPassword,
            PasswordReset(token: token, password: password)
          )
        }?.field
      }
      #expect(
        try await [
          reset(to: "short"), reset(to: "another password"), reset(to: "a third password"),
        ] == [
          "password", nil, "token",
        ]
      )
      #expect(
        try await [stack.status(with: user.token), stack.status(with: script.token)] == [401, 401]
      )
      #expect(try await refusal { try await stack.logIn(user.email) }?.status == 401)
      #expect(
        try await stack.logIn(user.email, password: "another password").session.user.emailVerified
      )
      try await stack.settle()
      #expect(smtp.received(by: "nobody@example.com").isEmpty)
    }
  }

  @Test func aResetLinkLastsAnHourAndOutlivesGreylisting() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      let user = try await stack.signUp(email: "greylisted@example.com")
      try await stack.settle()
      #expect(smtp.received(by: user.email).isEmpty)
      try await stack.pass(seconds: 60)
      _ = try await smtp.mail(to: user.email, containing: "/verify")
      try await stack.client().call(
        AuthRoutes.requestPasswordReset,
        PasswordResetRequest(email: user.email)
      )
      let reset = try await PasswordReset(
        token: smtp.mail(to: user.email, containing: "/reset").token(forPath: "/reset"),
        password: "another password"
      )
      stack.clock.advance(hours: 1.1)
      #expect(
        try await refusal { try await stack.client().call(AuthRoutes.resetPassword, reset) }?.code
          == "invalid-link"
      )
    }
  }

  @Test func aNewAddressTakesOverOnceConfirmed() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      let user = try await stack.signUpAdmin()
      try await stack.client().call(
        AuthRoutes.requestPasswordReset,
        PasswordResetRequest(email: user.email)
      )
      let stale = try await smtp.mail(to: user.email, containing: "/reset").token(forPath: "/reset")
      let change = EmailChange(currentPassword: TestUser.password, email: "New@example.com")
      #expect(try await user.client.call(AccountRoutes.changeEmail, change).email == user.email)
      try await stack.client().call(
        AuthRoutes.verifyEmail,
        LinkToken(token: smtp.mail(to: "new@example.com").token(forPath: "/verify"))
      )
      #expect(try await stack.logIn("new@example.com").id == user.id)
      _ = try await smtp.mail(to: user.email, containing: "now uses new@example.com")
      let fromOldMailbox = PasswordReset(token: stale, password: "another password")
      #expect(
        try await refusal {
          try await stack.client().call(AuthRoutes.resetPassword, fromOldMailbox)
        }?.code
          == "invalid-link"
      )
    }
  }

  @Test func withoutMailChangesNeedOnlyTheCurrentPassword() async throws {
    try await TestStack.run { stack in
      let (user, neighbour) = try await (stack.signUp(), stack.signUp())
      let otherDevice = try await stack.logIn(user.email)
      func changeEmail(to email: String, with password: String?) async throws -> Int? {
        try await refusal {
          try await user.client.call(
            AccountRoutes.changeEmail,
            EmailChange(currentPassword: password, email: email)
          )
        }?.status
      }
      #expect(
        try await [
          changeEmail(to: "new@example.com", with: nil),
          changeEmail(to: "new@example.com", with: "wrong"),
        ]
          == [422, 403]
      )
      #expect(try await changeEmail(to: neighbour.email, with: TestUser.password) == 409)
      #expect(try await changeEmail(to: "new@example.com", with: TestUser.password) == nil)
      var change = PasswordChange(currentPassword: "wrong", newPassword: "another password")
      #expect(
        try await refusal { try await user.client.call(AccountRoutes.changePassword, change) }?
          .field
          == "currentPassword"
      )
      change.currentPassword = TestUser.password
      try await user.client.call(AccountRoutes.changePassword, change)
      #expect(
        try await [stack.status(with: user.token), stack.status(with: otherDevice.token)] == [
          200, 401,
        ]
      )
      #expect(try await stack.logIn("new@example.com", password: "another password").id == user.id)
      #expect(
        try await refusal { try await user.client.call(AccountRoutes.resendVerification) }?.code
          == "no-mail"
      )
    }
  }

  @Test func whereMailWorksOnlyAVerifiedAddressAsksOrIsAskedAsAFriend() async throws {
    let smtp = try await SMTPServer()
    try await TestStack.run(settings: smtp.settings) { stack in
      func verify(_ user: TestUser) async throws {
        let token = try await smtp.mail(to: user.email, containing: "/verify").token(
          forPath: "/verify"
        )
        try await stack.client().call(AuthRoutes.verifyEmail, LinkToken(token: token))
      }
      let (sender, other) = try await (stack.signUp(), stack.signUp())
      let asking = NewFriendRequest(email: other.email)
      #expect(
        try await refusal { try await sender.client.call(FriendRoutes.ask, asking) }?.code
          == "email-unverified"
      )
      try await verify(sender)
      let request = try await sender.client.call(FriendRoutes.ask, asking)
      #expect(try await other.inbox().isEmpty)
      #expect(
        try await other.client.call(FriendRoutes.requests, FriendRequestQuery()).items.isEmpty
      )
      #expect(
        try await refusal { try await other.client.call(FriendRoutes.accept, request.id) }?.status
          == 404
      )
      try await verify(other)
      #expect(try await other.client.call(FriendRoutes.accept, request.id).email == sender.email)
    }
  }
}
