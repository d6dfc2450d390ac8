enum ComicsRouteGroups {
  static let all = [
    ComicListRoutes.group, ComicReadingRoutes.group, ComicIssueRoutes.group, ComicSeriesRoutes.group,
    ComicCatalogueRoutes.group,
  ]
}
