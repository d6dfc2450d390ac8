import API
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import Testing

@Suite struct ModuleSwitchTests {
  @Test(arguments: Feature.knownCases)
  func aModuleWorksWithTheOthersOff(feature: Feature) async throws {
    try await Deployment.run(settings: ["MAGPIE_MODULES": feature.rawValue]) { magpie in
      #expect(try await magpie.command("admin", "demo").exit == .code(0))
      let user = try await magpie.logIn("demo@example.com", password: "magpie-demo")
      #expect(try await user.client.call(SystemRoutes.status).modules == [feature])
      for group in RouteTable.groups {
        for route in group.routes
        where route.method == .get && route.parameterNames.isEmpty && route.output != .events {
          let reply = try await magpie.send("GET", RouteInfo.prefix + route.path, token: user.token)
          let isOff = group.feature ?? feature != feature
          #expect(
            reply.status < 500 && reply.text.contains("module-off") == isOff,
            "\(route.name): \(reply.text)"
          )
        }
      }
      let (file, other) = try await (user.client.call(AccountRoutes.export).data, magpie.signUp())
      try await other.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      try await other.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
    }
  }
}
