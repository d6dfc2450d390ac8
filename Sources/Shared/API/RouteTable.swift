/// Every route of the API.
public enum RouteTable {
  public static let groups: [RouteGroup] = [
    [SystemRoutes.group, RateRoutes.group, ImportRoutes.group], PlatformRoutes.groups,
    PriceRoutes.groups,
    SubscriptionsRouteGroups.all, PantryRouteGroups.all, ComicsRouteGroups.all,
    FootballRouteGroups.all,
  ].flatMap(\.self)

  public static var all: [RouteInfo] { groups.flatMap(\.routes) }
}
