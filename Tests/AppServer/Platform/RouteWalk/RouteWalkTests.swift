import API
import Foundation
import HTTPClient
import TestStack
import Testing

/// Walks the whole route table, so a new route is checked from the day it is added.
@Suite struct RouteWalkTests {
  private func call(
    _ stack: TestStack,
    _ route: RouteInfo,
    id: String = UUID().uuidString,
    token: String?
  ) async throws -> HTTPResponse {
    let path = route.segments.map { if case .literal(let text) = $0 { text } else { id } }.joined(
      separator: "/"
    )
    let body = route.input == .json ? PrivateThings.allBodies[route.name] ?? "{}" : nil
    return try await stack.send(
      route.method.rawValue,
      "\(RouteInfo.prefix)/\(path)",
      body: body,
      token: token
    )
  }

  @Test func everyPrivateRouteRefusesAMissingOrDeadToken() async throws {
    try await TestStack.run { stack in
      let (signedOut, user) = try await (stack.signUpAdmin(), stack.signUp())
      try await signedOut.client.call(AuthRoutes.logout)
      for route in RouteTable.all where route.access != .anyone {
        let refused =
          [signedOut.token, "mgp_guess", user.session.refreshToken]
          + (route.access == .visitor ? [] : [nil])
        for token in refused {
          #expect(try await call(stack, route, token: token).status == 401, "\(route.name)")
        }
        if route.access == .admin {
          #expect(try await call(stack, route, token: user.token).status == 403, "\(route.name)")
        }
        #expect(!route.path.hasPrefix("/admin") || route.access == .admin, "\(route.name)")
      }
    }
  }

  @Test func everyPrivateRouteRefusesAnotherUsersToken() async throws {
    try await PrivateThings.run { stack, owner, ids in
      let intruder = try await stack.signUp()
      let routes = RouteTable.all.filter { [.user, .visitor].contains($0.access) }
      for route in routes
      where route.method == .get && route.parameterNames.isEmpty && route.output != .events {
        let seen = try await call(stack, route, token: intruder.token).text
        #expect(
          !([owner.email] + ids.values).contains(where: seen.contains),
          "\(route.name) shows another user's things"
        )
      }
      // Deletions go last, so that each thing is there for the routes before.
      let named = routes.filter { !$0.parameterNames.isEmpty }
      for route in named.filter({ $0.method != .delete }) + named.filter({ $0.method == .delete }) {
        let collection = String(route.path.prefix { $0 != "{" }.dropLast())
        guard !PrivateThings.sharedCollections.contains(collection) else { continue }
        guard let id = ids[collection] else {
          Issue.record(
            "\(route.name): add a thing under \(collection) to PrivateThings, or list the collection as shared."
          )
          continue
        }
        let refused = try await call(stack, route, id: id, token: intruder.token)
        #expect(refused.status == 404, "\(route.name) for an intruder")
        // The same call works for the owner, so the refusal was about whose thing it is.
        let own = try await call(stack, route, id: id, token: owner.token)
        let isConflict =
          PrivateThings.conflictingRoutes.contains(route.name)
          && [404, 409, 422].contains(own.status)
          && own.text != refused.text
        #expect(own.isSuccess || isConflict, "\(route.name) for the owner: \(own.text)")
      }
    }
  }
}
