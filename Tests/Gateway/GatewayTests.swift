import API
import Foundation
import HTTPClient
import MagpieClient
import Server
import TestStack
import Testing

@testable import Service

@Suite struct GatewayTests {
  @Test func answersHealthAndDescribesEveryRoute() async throws {
    try await TestStack.run { stack in
      #expect(try await stack.send("GET", "/healthz").status == 200)
      let document = try await stack.client().call(SystemRoutes.openAPI)
      let operations = document["paths"]?.members?.values.flatMap {
        $0.members?.values.map { $0["operationId"]?.text } ?? []
      }
      #expect(operations?.compactMap(\.self).sorted() == RouteTable.all.map(\.name).sorted())
    }
  }

  @Test func everyRouteHasAHandlerAndANameOfItsOwn() async throws {
    try await TestStack.run { stack in
      #expect(
        Set(RouteTable.all.map(\.name)).symmetricDifference(
          stack.application.registry.routes.all.keys
        ) == []
      )
      #expect(Set(RouteTable.all.map(\.name)).count == RouteTable.all.count)
      #expect(
        RouteTable.all.filter { $0.parameterNames.count != $0.pathTypes.count }.map(\.name) == []
      )
    }
  }

  @Test func unknownRoutesAndMethodsAreProblems() async throws {
    try await TestStack.run { stack in
      let missing = try await stack.send("GET", "/api/v1/nothing")
      #expect(
        missing.status == 404 && missing.headers["Content-Type"] == "application/problem+json"
      )
      let wrong = try await stack.send("DELETE", "/api/v1/status")
      #expect(wrong.status == 405 && wrong.headers["Allow"] == "GET")
    }
  }
}
