enum ComicsRouteGroups {
  static let all = [
    ComicCollectionRoutes.group, ComicListRoutes.group, ComicReadingRoutes.group,
    ComicIssueRoutes.group,
    ComicSeriesRoutes.group,
    ComicCatalogueRoutes.group, KomgaRoutes.group,
  ]
}
