import API
import Accounts
import Agenda
import Database
import Imports
import Jobs
import Notifications
import PlatformAssembly
import Runtime
import Service
import Settings
import Spending
import Today

/// Comics, put together.
public struct ComicsModule: FeatureModule {
  public static let migrations: [Migration] = [.comics001, .comics002, .comics003]
  public static let settings = CatalogueSettings.help

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let settings = try ComicSource.all.map { try CatalogueSettings(of: $0, context) }
    let queue = SyncQueue(clock: context.clock, settings: settings)
    let library = Library(context: context, queue: queue)
    registry.personalData.add(ComicData(queue: queue))
    registry.clockRepairs.add { now in
      try await context.db.execute("DELETE FROM comic_announcement WHERE day > \(now)::date + 1")
    }
    platform.outbox.declare(.comicRelease)
    guard context.settings.features.contains(.comics) else { return }

    let routes = registry.routes
    SeriesHandlers(library: library).addRoutes(to: routes)
    IssueHandlers(library: library).addRoutes(to: routes)
    OwnEntryHandlers(library: library).addRoutes(to: routes)
    SeriesMatcher(library: library).addRoutes(to: routes)
    ReadingProgressHandlers(library: library).addRoutes(to: routes)
    StatisticsHandlers(library: library).addRoutes(to: routes)
    ReadingListHandlers(library: library).addRoutes(to: routes)
    CollectionHandlers(library: library).addRoutes(to: routes)
    let throttle = platform.accounts.throttle
    let syncs = settings.map { source in
      CatalogueSync(
        context: context,
        queue: queue,
        client: CatalogueClient(context: context, settings: source)
      )
    }
    CatalogueHandlers(context: context, queue: queue, syncs: syncs, throttle: throttle).addRoutes(
      to: routes
    )
    KomgaHandlers(context: context, throttle: throttle).addRoutes(to: routes)

    registry.jobs.every(
      .minutes(10),
      "announce-comics",
      run: ReleaseAnnouncer(context: context, outbox: platform.outbox).announce
    )
    platform.agenda.add(ReleaseAgenda(db: context.db), of: .comics)
    platform.today.add(ComicsToday(db: context.db), of: .comics)
    platform.spending.add(ComicSpending(db: context.db), of: .comics)
    for importer in ComicImporter.all(queue: queue) { platform.imports.add(importer) }
    registry.demoData.add(ComicDemo(library: library).fill)

    let komga = KomgaSync(context: context)
    registry.jobs.every(.hours(1), "plan-komga-sync", run: komga.startAll)
    registry.jobs.handle(KomgaSync.job, with: komga.run)
    for sync in syncs where sync.client.settings.mayBeContacted {
      let source = sync.client.source
      registry.jobs.every(.hours(1), "plan-\(source.rawValue)-sync", run: sync.plan)
      registry.jobs.handle(source.job) { _ in try await sync.work() }
    }
    registry.jobs.handle(Covers.job, with: Covers(db: context.db, media: platform.media).fetch)
  }
}
