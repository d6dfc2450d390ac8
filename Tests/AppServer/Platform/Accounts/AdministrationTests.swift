import API
import Foundation
import MagpieClient
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct AdministrationTests {
  @Test func theLinkPrintedAtStartMakesOneAdministrator() async throws {
    try await Deployment.run(settings: ["MAGPIE_REGISTRATION": "closed"]) { magpie in
      await magpie.killServer()
      let server = try Subprocess(
        builtExecutable("magpie-server"),
        ["serve"],
        environment: magpie.settings.merging(["MAGPIE_LOG_LEVEL": "info"]) { $1 },
        errors: .withOutput
      )
      defer { server.kill() }
      var output = LineReader(server.output, limit: 1 << 16)
      var printed: String?
      while printed == nil, let line = try await output.next() {
        printed = try? JSON.decode(JSONValue.self, from: Data(line))["link"]?.text
      }
      #expect(printed?.hasPrefix("\(magpie.url)/setup?token=") == true)
      let second: String? = try await magpie.command("admin", "setup-link").text
      try await waitUntil("all tiers work") {
        try await magpie.send("GET", "/healthz").status == 200
      }

      #expect(try await refusal { try await magpie.signUp() }?.code == "registration-closed")
      var form = Registration.sample()
      form.setupToken = try printed.linkToken
      #expect(try await magpie.client().call(AuthRoutes.register, form).user.isAdmin)
      for link in [printed, second] {
        (form.email, form.setupToken) = ("second@example.com", try link.linkToken)
        #expect(
          try await refusal { try await magpie.client().call(AuthRoutes.register, form) }?.code
            == "invalid-link"
        )
      }
      #expect(try await magpie.command("admin", "setup-link").text.isEmpty)
    }
  }

  @Test func theCommandLineManagesAccountsWithoutMail() async throws {
    try await Deployment.run { magpie in
      let (first, second) = try await (magpie.signUp(), magpie.signUp())
      let link: String? = try await magpie.command("admin", "setup-link").text
      #expect(
        try await first.client.call(AuthRoutes.claimAdministrator, LinkToken(token: link.linkToken))
          .isAdmin
      )

      let printed = try await magpie.command("admin", "reset-password", second.email).text
      let password = try String(#require(printed.split(whereSeparator: \.isWhitespace).last))
      #expect(try await magpie.status(with: second.token) == 401)
      try await magpie.command("admin", "create-admin", second.email)
      #expect(try await magpie.logIn(second.email, password: password).session.user.isAdmin)
      try await magpie.command(
        "admin",
        "create-admin",
        "root@example.com",
        "--password-stdin",
        input: "typed password\n"
      )
      #expect(
        try await magpie.logIn("root@example.com", password: "typed password").session.user.isAdmin
      )

      #expect(
        try await magpie.command("admin", "invite").text.hasPrefix(
          "\(magpie.url)/register?invitation="
        )
      )
      #expect(
        try await magpie.command("admin", "reset-password", "nobody@example.com").exit == .code(1)
      )
      #expect(try await magpie.command("admin", "reset-password").exit == .code(2))
    }
  }

  @Test func anAdministratorManagesOtherAccounts() async throws {
    try await TestStack.run { stack in
      let (admin, user) = try await (
        stack.signUpAdmin(), stack.signUp(email: "findable@example.com")
      )
      _ = try await stack.addUsers(count: 5)
      #expect(
        try await admin.client.items(UserAdminRoutes.users, UserSearch(), pageSize: 2).all().count
          == 7
      )
      #expect(
        try await admin.client.call(UserAdminRoutes.users, UserSearch(q: "FINDABLE")).items.map(
          \.id
        ) == [user.id]
      )

      let script = try await user.client.call(
        AccountRoutes.createToken,
        PersonalTokenRequest(name: "Script")
      )
      try await admin.client.call(
        UserAdminRoutes.update,
        user.id,
        UserAdminUpdate(isDisabled: true)
      )
      #expect(
        try await [stack.status(with: user.token), stack.status(with: script.token)] == [401, 401]
      )
      #expect(
        try await admin.client.call(UserAdminRoutes.update, user.id, UserAdminUpdate(isAdmin: true))
          .isDisabled
      )
      #expect(try await refusal { try await stack.logIn(user.email) }?.code == "account-disabled")
      try await admin.client.call(
        UserAdminRoutes.update,
        user.id,
        UserAdminUpdate(isDisabled: false)
      )

      let link: String? = try await admin.client.call(UserAdminRoutes.resetLink, user.id).url
      try await stack.client().call(
        AuthRoutes.resetPassword,
        PasswordReset(token: link.linkToken, password: "another password")
      )
      let back = try await stack.logIn(user.email, password: "another password").session.user
      #expect(back.isAdmin && !back.emailVerified)
      try await admin.client.call(UserAdminRoutes.delete, user.id)
      #expect(try await !stack.stores(user.email))
      #expect(
        try await refusal {
          try await admin.client.call(
            UserAdminRoutes.update,
            admin.id,
            UserAdminUpdate(isAdmin: false)
          )
        }?.status == 409
      )
    }
  }
}
