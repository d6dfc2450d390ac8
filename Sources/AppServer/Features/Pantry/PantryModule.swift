import API
import Accounts
import Agenda
import Database
import Foundation
import Imports
import Jobs
import Notifications
import PlatformAssembly
import Runtime
import Service
import Settings

/// The pantry, put together.
public struct PantryModule: FeatureModule {
  public static let migrations: [Migration] = [.pantry001]
  public static let settings = FoodFacts.settings

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let households = Households(context: context)
    registry.personalData.add(PantryData(households: households))
    platform.outbox.declare(ExpiryReminders.kind, Membership.joined)
    guard context.settings.features.contains(.pantry) else { return }

    let (routes, throttle) = (registry.routes, platform.accounts.throttle)
    Stock(households: households).addRoutes(to: routes)
    Archive(households: households).addRoutes(to: routes)
    Groceries(households: households).addRoutes(to: routes)
    Shelves(households: households).addRoutes(to: routes)
    ShoppingList(households: households).addRoutes(to: routes)
    Membership(households: households, outbox: platform.outbox).addRoutes(to: routes)
    try BarcodeCatalogue(
      households: households, foodFacts: FoodFacts(context: context), media: platform.media, throttle: throttle
    ).addRoutes(to: routes)

    let grocy = PantryImporter.grocy(households)
    for importer in [.csv(households), grocy] { platform.imports.add(importer) }
    routes.on(StockRoutes.importGrocy) { call in
      try await throttle.spend(Allowance("requests to Grocy", of: call.user, limit: 60, per: .day))
      let replies = try await GrocyInstance(call.input, http: context.http).replies()
      return try await platform.imports.start(
        grocy, Upload(replies, options: ImportOptions(dryRun: call.input.dryRun)), for: call.user)
    }
    routes.on(StockRoutes.export) { call in
      let file = try await households.read(for: call.user, StockTable.file)
      return Download(data: file, contentType: "text/csv; charset=utf-8", filename: "magpie-pantry.csv")
    }

    registry.jobs.every(
      600, "remind-of-expiry", run: ExpiryReminders(households: households, outbox: platform.outbox).send)
    registry.jobs.every(3600, "prune-pantry") { try await Self.prune(in: context.db, now: context.clock.now) }
    platform.agenda.add(ExpiryDays(db: context.db))
    registry.demoData.add(PantryDemo(households: households).fill)
  }

  private static func prune(in db: Database, now: Date) async throws {
    try await db.execute("DELETE FROM shopping_entry WHERE ticked_at < \(now - 86400)")
    try await db.execute("DELETE FROM pantry_applied WHERE forget_at < \(now)")
    try await db.execute("DELETE FROM household_invitation WHERE expires_at < \(now)")
    try await db.execute("DELETE FROM food_facts_request WHERE ask_again_at < \(now)")
  }
}
