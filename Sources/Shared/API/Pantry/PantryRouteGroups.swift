enum PantryRouteGroups {
  static let all: [RouteGroup] = []
}
