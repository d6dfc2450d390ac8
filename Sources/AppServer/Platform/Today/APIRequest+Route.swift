import API
import Service

extension APIRequest {
  /// For a route whose `{id}` the client takes from the reply before.
  public init(onReply route: Route<some RoutePath, Empty, Empty>) {
    self.init(method: route.info.method.rawValue, path: route.info.path)
  }

  public init<Path>(_ route: Route<Path, Empty, some Payload>, _ path: Path) throws {
    try self.init(route, path, Empty())
  }

  /// `input` is the JSON body.
  public init<Path, Input>(
    _ route: Route<Path, Input, some Payload>,
    _ path: Path,
    _ input: Input
  ) throws {
    var values = path.pathValues[...]
    let segments = route.info.segments.map { segment in
      if case .literal(let word) = segment { word } else { values.popFirst() ?? "" }
    }
    self.init(
      method: route.info.method.rawValue,
      path: "/" + segments.joined(separator: "/"),
      body: route.info.input == .json ? try JSONValue(encoding: input) : nil
    )
  }
}
