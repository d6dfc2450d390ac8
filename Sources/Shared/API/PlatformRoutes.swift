/// The routes that all modules share.
enum PlatformRoutes {
  static let groups: [RouteGroup] = [
    AuthRoutes.group, ProviderRoutes.group, AccountRoutes.group, UserAdminRoutes.group,
    NotificationRoutes.group,
    ChannelRoutes.group, DeviceRoutes.group, AgendaRoutes.group, MediaRoutes.group,
    MemberRoutes.group,
    FriendRoutes.group, LedgerRoutes.group, SharedCostRoutes.group, TodayRoutes.group,
    SpendingRoutes.group,
  ]
}
