/// The routes that all modules share.
enum PlatformRoutes {
  static let groups: [RouteGroup] = []
}
