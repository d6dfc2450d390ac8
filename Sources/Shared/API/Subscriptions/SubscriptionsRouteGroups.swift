enum SubscriptionsRouteGroups {
  static let all: [RouteGroup] = []
}
