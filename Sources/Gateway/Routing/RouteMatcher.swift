import API
import HTTPServer

/// Finds the route of a method and path.
struct RouteMatcher: Sendable {
  enum Match {
    case route(RouteInfo, values: [String])
    case wrongMethod(allowed: [String])
    case nothing
  }

  private let byFirstSegment: [String: [RouteInfo]]

  init(_ routes: [RouteInfo]) {
    // `/products/search` must be tried before `/products/{id}`.
    byFirstSegment = Dictionary(
      grouping: routes.sorted { $0.parameterNames.count < $1.parameterNames.count }
    ) {
      String($0.path.dropFirst().prefix { $0 != "/" })
    }
  }

  /// `path` is what follows the API's prefix.
  func match(method: String, path: ArraySlice<UInt8>) -> Match {
    let segments = path.split(separator: UInt8(ascii: "/")).map(ServedRequest.percentDecoded)
    var others: [RouteInfo] = []
    for route in byFirstSegment[segments.first ?? ""] ?? []
    where route.segments.count == segments.count && fits(segments, route) {
      if let closer = others.first, closer.parameterNames.count < route.parameterNames.count {
        break
      }
      guard route.method.rawValue == (method == "HEAD" ? "GET" : method) else {
        others.append(route)
        continue
      }
      return .route(
        route,
        values: zip(route.segments, segments).compactMap {
          if case .parameter = $0 { $1 } else { nil }
        }
      )
    }
    return others.isEmpty ? .nothing : .wrongMethod(allowed: others.map(\.method.rawValue).sorted())
  }

  private func fits(_ segments: [String], _ route: RouteInfo) -> Bool {
    zip(route.segments, segments).allSatisfy {
      if case .literal(let word) = $0 { word == $1 } else { true }
    }
  }
}
