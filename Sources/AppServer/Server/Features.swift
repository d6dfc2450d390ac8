import Database
import Prices
import Service
import Settings

/// The feature modules. Their tables always exist, so that switching one off loses nothing.
public struct Features: Sendable {
  static let migrations: [Migration] = Prices.migrations
  static let settings: [SettingHelp] = Prices.settings

  public let prices: Prices

  init(context: Context, platform: Platform, registry: Registry, scraper: (any Scraping)?) throws {
    prices = try Prices(
      context: context, registry: registry, accounts: platform.accounts, outbox: platform.outbox,
      agenda: platform.agenda,
      media: platform.media, rates: platform.rates, imports: platform.imports, scraper: scraper)
  }
}
