import API
import Accounts
import Agenda
import Database
import Foundation
import Households
import Imports
import Jobs
import Ledger
import Notifications
import PlatformAssembly
import Runtime
import Service
import Settings
import Spending
import Today

/// The pantry, put together.
public struct PantryModule: FeatureModule {
  public static let migrations: [Migration] = [.pantry001, .pantry002, .pantry003]
  public static let settings = FoodFacts.settings

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let households = PantryHouseholds(context: context, platformHouseholds: platform.households)
    platform.households.belongings.add(households)
    registry.personalData.add(PantryData(households: households))
    registry.clockRepairs.add { now in
      try await context.db.execute(
        "UPDATE household_member SET reminded_on = NULL WHERE reminded_on > \(now)::date + 1"
      )
    }
    platform.outbox.declare(ExpiryReminders.kind, GroceryDeals.kind)
    guard context.settings.features.contains(.pantry) else { return }

    let routes = registry.routes
    let throttle = platform.accounts.throttle
    registry.startUp.add(households.correctAutomaticEntries)
    registry.jobs.handle(FoodPicture.job) { job in
      try await job.work.fetch(with: platform.media, db: context.db)
    }
    StockHandlers(households: households).addRoutes(to: routes)
    ArchiveHandlers(households: households, rates: platform.rates).addRoutes(to: routes)
    GroceryHandlers(households: households).addRoutes(to: routes)
    ShelfHandlers(households: households).addRoutes(to: routes)
    ShoppingListHandlers(households: households).addRoutes(to: routes)
    ShoppingTripHandlers(households: households, costs: platform.ledger.costs).addRoutes(to: routes)
    let deals = GroceryDeals(
      households: households,
      listings: platform.listings,
      outbox: platform.outbox
    )
    deals.addRoutes(to: routes)
    HouseholdHandlers(households: households).addRoutes(to: routes)
    try BarcodeCatalogue(
      households: households,
      foodFacts: FoodFacts(context: context),
      media: platform.media,
      throttle: throttle
    ).addRoutes(to: routes)

    TransferHandlers(households: households, imports: platform.imports, throttle: throttle)
      .addRoutes(to: routes)
    platform.imports.add(PantryImporter.csv(households))
    platform.imports.add(PantryImporter.grocy(households))

    registry.jobs.every(
      .minutes(10),
      "remind-of-expiry",
      run: ExpiryReminders(households: households, outbox: platform.outbox).send
    )
    registry.jobs.every(.hours(1), "prune-pantry") {
      try await Self.prune(in: context.db, now: context.clock.now)
    }
    registry.jobs.every(.minutes(30), "announce-pantry-deals", run: deals.announce)
    platform.agenda.add(ExpiryAgenda(db: context.db), of: .pantry)
    platform.today.add(PantryToday(households: households, deals: deals), of: .pantry)
    platform.spending.add(GrocerySpending(households: households), of: .pantry)
    registry.demoData.add(PantryDemo(households: households).fill)
  }

  private static func prune(in db: Database, now: Date) async throws {
    try await db.execute("DELETE FROM shopping_entry WHERE ticked_at < \(now - .days(1))")
    try await db.execute("DELETE FROM pantry_applied WHERE forget_at < \(now)")
    try await db.execute("DELETE FROM food_facts_request WHERE ask_again_at < \(now)")
  }
}
