public typealias Payload = Codable & Sendable

/// One operation of the API. The gateway routes by it, the server dispatches by it, and OpenAPI and
/// the client are derived from it. `Input` is the query of a GET or DELETE, and otherwise the JSON
/// body.
public struct Route<Path: RoutePath, Input: Payload, Output: Payload>: AnyRoute {
  public let info: RouteInfo

  /// `name` is the wire operation and OpenAPI's `operationId`. `status` defaults to 200, or to what
  /// `Output` implies.
  public init(
    _ name: String,
    _ method: HTTPMethod,
    _ path: String,
    access: Access,
    status: Int? = nil,
    alsoAnswers: Int? = nil,
    bodyLimit: Int = RouteInfo.defaultBodyLimit,
    deadline: Int = RouteInfo.defaultDeadline,
    summary: String
  ) {
    let output = RouteInfo.OutputKind(of: Output.self)
    let usualStatus =
      switch output {
      case .none: 204
      case .redirect: 303
      default: 200
      }
    info = RouteInfo(
      name: name,
      method: method,
      path: path,
      segments: path.split(separator: "/").map(RouteInfo.Segment.init),
      access: access,
      status: status ?? usualStatus,
      otherStatus: alsoAnswers,
      bodyLimit: bodyLimit,
      deadline: deadline,
      summary: summary,
      input: RouteInfo.InputKind(of: Input.self, method: method),
      output: output,
      isPaged: Output.self is any PagedOutput.Type,
      pathTypes: Path.parameterTypes,
      inputType: (Input.self as? any WrappedInput.Type)?.fieldsType ?? Input.self,
      outputType: Output.self
    )
  }
}

public protocol AnyRoute: Sendable {
  var info: RouteInfo { get }
}

public enum HTTPMethod: String, Sendable {
  case get = "GET"
  case post = "POST"
  case put = "PUT"
  case patch = "PATCH"
  case delete = "DELETE"
}

public enum Access: Sendable {
  /// No token is looked at.
  case anyone
  /// A token is optional, unless the operator has closed Magpie to visitors.
  case visitor
  case user
  case admin
}

/// Routes that belong together; OpenAPI's tag.
public struct RouteGroup: Sendable {
  public let name: String
  /// Nil for routes that are always on.
  public let feature: Feature?
  public let routes: [RouteInfo]

  public init(_ name: String, feature: Feature? = nil, _ routes: [any AnyRoute]) {
    self.name = name
    self.feature = feature
    self.routes = routes.map(\.info)
  }
}
