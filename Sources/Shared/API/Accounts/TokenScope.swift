/// What a personal token may do.
public enum TokenScope: String, OpenEnum {
  /// All that its owner may, but for credentials and the account's export and deletion.
  case full
  /// Every GET that is not the administrator's, but for the secret addresses of feeds.
  case read
  /// What the browser extension needs: supplying pages, and seeing and tracking single products.
  case `extension`
  case unknown

  private static let extensionRoutes: [any AnyRoute] = [
    PageRoutes.supply, PageRoutes.preview, PageRoutes.trackedLinks, PageRoutes.takeCheck,
    ProductRoutes.get,
    ProductRoutes.chart, ProductRoutes.verdict, ProductRoutes.previewRule,
    ProductRoutes.nameCurrency,
    CorrectionRoutes.confirm, TrackingRoutes.get, TrackingRoutes.save, TrackingRoutes.delete,
    TrackingRoutes.tags,
    TrackingRoutes.preferences,
  ]

  /// They give an address that would go on working after the token is revoked.
  private static let secretAddressRoutes: [any AnyRoute] = [
    NotificationRoutes.feed, AgendaRoutes.feed,
  ]

  public func allows(_ route: RouteInfo) -> Bool {
    guard route.name != AccountRoutes.revokeOwnToken.info.name else { return true }
    return switch self {
    case .full: true
    case .read:
      route.method == .get && !Self.secretAddressRoutes.contains { $0.info.name == route.name }
    case .extension: Self.extensionRoutes.contains { $0.info.name == route.name }
    case .unknown: false
    }
  }
}
