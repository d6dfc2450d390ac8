import API
import Accounts
import Agenda
import Database
import Jobs
import Notifications
import PlatformAssembly
import Runtime
import Service
import Settings
import Today

public struct FootballModule: FeatureModule {
  public static let migrations: [Migration] = [.football001, .football002]
  public static let settings = FootballSettings.help

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let settings = try FootballSettings(context)
    let settlement = Settlement(context: context, outbox: platform.outbox)
    let recorder = FixtureRecorder(
      context: context,
      names: settings.teamNames,
      alerts: MatchAlerts(outbox: platform.outbox),
      settlement: settlement
    )
    let results = ResultCommands(recorder: recorder)
    registry.commands.add(results.backtest)
    registry.adminCommands.add(results.importing)
    registry.personalData.add(FootballData(recorder: recorder))
    platform.outbox.declare(.kickOff, .goal, .fullTime, .ticketSettled)
    guard context.settings.features.contains(.football) else { return }

    let newsStore = NewsStore(
      context: context,
      media: platform.media,
      sources: settings.news,
      names: settings.teamNames
    )
    let matches = MatchHandlers(context: context, sources: settings.matches.map(\.provider.name))
    let poller = SourcePoller(recorder: recorder, newsStore: newsStore)
    matches.addRoutes(to: registry.routes)
    newsStore.addRoutes(to: registry.routes)
    Teams(matches: matches).addRoutes(to: registry.routes)
    Tickets(context: context, throttle: platform.accounts.throttle).addRoutes(to: registry.routes)
    Balances(db: context.db).addRoutes(to: registry.routes)

    // Three jobs, so that a slow feed or a long season holds up no goal.
    let plans = settings.matches.map { MatchPolling(context: context, source: $0) }
    if !plans.isEmpty {
      registry.jobs.every(5, "football-live") {
        for plan in plans { try await poller.run(plan.livePolls()) }
      }
      registry.jobs.every(.minutes(1), "football-fixtures") {
        for plan in plans { try await poller.run(plan.routinePolls()) }
      }
    }
    let providers = matches.sources + Set(settings.news.map(\.poll.provider.name)).sorted()
    if !providers.isEmpty {
      registry.healthChecks.add(PollLog(context: context).healthCheck(of: providers))
    }
    if !settings.news.isEmpty {
      registry.jobs.every(5, "football-news") { try await poller.run(newsStore.polls()) }
    }
    registry.jobs.handle(NewsStore.pictureJob, with: newsStore.fetchPicture)
    registry.jobs.handle(Crests.job, with: Crests(db: context.db, media: platform.media).fetch)
    registry.jobs.every(.hours(1), "football-upkeep") {
      try await settlement.settleOverdue()
      try await newsStore.prune()
      try await PollLog(context: context).prune()
    }
    platform.agenda.add(FollowedMatches(db: context.db), of: .football)
    platform.today.add(FollowedMatches(db: context.db), of: .football)
    registry.demoData.add(FootballDemo(recorder: recorder, newsStore: newsStore).fill)
  }
}
