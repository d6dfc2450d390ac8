enum FootballRouteGroups {
  static let all = [
    FootballMatchRoutes.group, FootballTeamRoutes.group, FootballTicketRoutes.group,
    FootballNewsRoutes.group,
  ]
}
