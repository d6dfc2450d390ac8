enum ComicsRouteGroups {
  static let all: [RouteGroup] = []
}
