enum FootballRouteGroups {
  static let all: [RouteGroup] = []
}
