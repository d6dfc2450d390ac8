import Comics
import Database
import Football
import PantryFeature
import PlatformAssembly
import Prices
import Service
import Settings
import Subscriptions

/// The feature modules. Prices stands apart only because the scraper is passed to it.
public struct Features: Sendable {
  private static let others: [any FeatureModule.Type] = [
    SubscriptionsModule.self, PantryModule.self, ComicsModule.self, FootballModule.self,
  ]

  static let migrations = Prices.migrations + others.flatMap { $0.migrations }
  static let settings = Prices.settings + others.flatMap { $0.settings }

  public let prices: Prices

  init(context: Context, platform: Platform, registry: Registry, scraper: (any Scraping)?) throws {
    prices = try Prices(context: context, registry: registry, platform: platform, scraper: scraper)
    for module in Self.others { try module.init(context: context, registry: registry, platform: platform) }
  }
}
