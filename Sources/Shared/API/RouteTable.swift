/// Every route of the API.
public enum RouteTable {
  public static let groups: [RouteGroup] = [SystemRoutes.group] + PlatformRoutes.groups

  public static var all: [RouteInfo] { groups.flatMap(\.routes) }
}
