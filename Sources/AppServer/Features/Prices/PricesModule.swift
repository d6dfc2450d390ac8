import API
import Accounts
import Agenda
import Database
import Imports
import Jobs
import Listings
import Media
import Notifications
import PlatformAssembly
import Rates
import Runtime
import Service
import Settings
import Spending
import Today

/// The price tracker, put together.
public struct PricesModule: FeatureModule {
  public static let migrations: [Migration] = [
    .prices001, .prices002, .prices003, .shops001, .shops002, .trackings001, .trackings002,
    .queues001, .queues002,
  ]
  public static let settings = CheckSettings.help + WebSearch.settings

  public let update: UpdateRun

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let settings = try CheckSettings(context.environment)
    let budget = ShopBudget(db: context.db, clock: context.clock, interval: settings.shopInterval)
    let process = ScraperProcess(settings: settings)
    let scraper = context.replacement(for: (any Scraping).self) ?? process
    let visitor = ShopVisitor(settings: settings, scraper: scraper, budget: budget)
    let catalogue = Catalogue(
      clock: context.clock,
      schedule: settings.schedule,
      outbox: platform.outbox,
      rates: platform.rates
    )
    let checker = Checker(context: context, catalogue: catalogue, visitor: visitor)
    let views = ProductViews(db: context.db, rates: platform.rates)
    let purchases = Purchases(context: context, views: views, catalogue: catalogue)
    let comparisons = Comparisons(context: context, views: views, catalogue: catalogue)
    let transfer = TrackingTransfer(
      context: context,
      catalogue: catalogue,
      policy: platform.accounts.policy
    )
    let updates = UpdateHandlers(checker: checker)
    update = UpdateRun(checker: checker)

    registry.commands.add(updates.command)
    registry.startUp.add(LinkUpgrade(db: context.db).run)
    registry.personalData.add(
      PriceData(
        transfer: transfer,
        purchases: purchases,
        comparisons: comparisons,
        throttle: platform.accounts.throttle
      )
    )
    let lists = ListHandlers(context: context, views: ListViews(context: context, products: views))
    registry.personalData.add(ListData(lists: lists))
    registry.clockRepairs.add(FutureDates(db: context.db, catalogue: catalogue).bringBack)
    platform.rates.onChange.add(Rankings.revalue)
    platform.outbox.declare(
      .priceDrop,
      .priceRise,
      .allTimeLow,
      .backInStock,
      .cheaperAfterPurchase,
      .unsurePrice,
      .unreadable,
      .comment,
      .correction
    )
    guard context.settings.features.contains(.prices) else { return }

    let routes = registry.routes
    let throttle = platform.accounts.throttle
    let tracked = TrackedList(context: context, views: views)
    let adder = ProductAdder(
      context: context,
      policy: platform.accounts.policy,
      catalogue: catalogue,
      visitor: visitor,
      views: views
    )
    let reader = TrialReader(visitor: visitor, throttle: throttle)
    let reviews = CorrectionReviews(context: context, catalogue: catalogue, reader: reader)
    ProductHandlers(context: context, catalogue: catalogue, views: views, adder: adder).addRoutes(
      to: routes
    )
    HistoryHandlers(context: context).addRoutes(to: routes)
    TrackingHandlers(context: context, catalogue: catalogue, throttle: throttle, list: tracked)
      .addRoutes(to: routes)
    CorrectionHandlers(
      context: context,
      catalogue: catalogue,
      reader: reader,
      views: views,
      reviews: reviews
    )
    .addRoutes(to: routes)
    ExploreHandlers(context: context, views: views, tracked: tracked).addRoutes(to: routes)
    Comments(context: context, outbox: platform.outbox, throttle: throttle).addRoutes(to: routes)
    ShopHandlers(context: context, visitor: visitor).addRoutes(to: routes)
    let pages = SuppliedPageReader(db: context.db, scraper: process, throttle: throttle)
    let browserChecks = BrowserChecks(context: context, settings: settings, budget: budget)
    PageHandlers(
      context: context,
      catalogue: catalogue,
      policy: platform.accounts.policy,
      views: views,
      reader: pages,
      checks: browserChecks
    ).addRoutes(to: routes)
    PagePreviews(db: context.db, views: views, reader: pages).addRoutes(to: routes)
    browserChecks.addRoutes(to: routes)
    DealFinder(context: context, list: tracked).addRoutes(to: routes)
    OfferHandlers(db: context.db).addRoutes(to: routes)
    OfferRetractions(db: context.db, catalogue: catalogue).addRoutes(to: routes)
    ShopFinder(
      context: context,
      views: views,
      visitor: visitor,
      throttle: throttle,
      search: try WebSearch(context: context)
    )
    .addRoutes(to: routes)
    let bulk = BulkChanges(context: context, catalogue: catalogue, throttle: throttle)
    let upkeep = ProductUpkeep(context: context, catalogue: catalogue)
    bulk.addRoutes(to: routes)
    upkeep.addRoutes(to: routes)
    lists.addRoutes(to: routes)
    reviews.addRoutes(to: routes)
    purchases.addRoutes(to: routes)
    comparisons.addRoutes(to: routes)
    updates.addRoutes(to: routes)
    TrackingExport(transfer: transfer).addRoutes(to: routes)

    CheckHealth(updates: updates).register(in: registry)
    registry.jobs.handle(CheckClaims.job) { job in try await checker.checkOnRequest(job.work) }
    registry.jobs.handle(
      Gallery.job,
      with: Gallery(db: context.db, media: platform.media, budget: budget).fetch
    )
    registry.jobs.handle(OwnPicture.job) { job in
      try await job.work.fetch(with: platform.media, db: context.db)
    }
    registry.jobs.every(.days(1), "prune-price-runs", run: updates.prune)
    registry.jobs.every(.minutes(15), "watch-price-runs", run: updates.reportIfUnfinished)
    registry.jobs.every(.hours(1), "prune-tracking-undos", run: bulk.prune)
    registry.jobs.every(.days(1), "rest-unwatched-products", run: upkeep.restUnwatched)
    if settings.schedulesItself { registry.background.add(updates.runOnSchedule) }
    platform.agenda.add(ReturnDays(db: context.db), of: .prices)
    platform.today.add(TargetsToday(list: tracked), of: .prices)
    platform.spending.add(PurchaseSpending(db: context.db), of: .prices)
    platform.listings.sources.add(TrackedListings(list: tracked))
    for importer in TrackingImporter.all(transfer: transfer, visitor: visitor) {
      platform.imports.add(importer)
    }
    let demo = PriceDemo(
      context: context,
      catalogue: catalogue,
      comparisons: comparisons,
      purchases: purchases,
      lists: lists,
      media: platform.media
    )
    registry.demoData.add(demo.fill)
  }
}
