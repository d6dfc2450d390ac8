import API
import Accounts
import Agenda
import Database
import Households
import Imports
import Ledger
import Listings
import Localization
import Mail
import Media
import Notifications
import Rates
import Service
import Settings
import Spending
import Today

/// The services that all modules share.
public struct Platform: Sendable {
  public static let migrations =
    Media.migrations + Accounts.migrations + Notifications.migrations + Agenda.migrations
    + Rates.migrations
    + Imports.migrations + Today.migrations
  /// The ledger's first tables were released in a feature's migration.
  public static let migrationsAfterFeatures = Ledger.migrations
  public static let settings =
    Accounts.settings + MailSettings.help + Notifications.settings + Rates.settings

  public let media: Media
  public let accounts: Accounts
  public let outbox: Outbox
  public let households: Households
  public let agenda: Agenda
  public let rates: Rates
  public let imports: Imports
  public let today: Today
  public let spending: Spending
  public let ledger: Ledger
  public let listings = Listings()

  public var authenticator: any Authenticator { accounts.authenticator }

  public init(context: Context, registry: Registry) throws {
    let mailer = try Mailer(context: context, registry: registry)
    media = Media(context: context, registry: registry)
    accounts = try Accounts(context: context, registry: registry, media: media, mailer: mailer)
    let notifications = try Notifications(
      context: context,
      registry: registry,
      throttle: accounts.throttle,
      media: media,
      mailer: mailer
    )
    outbox = notifications.outbox
    households = Households(context: context, registry: registry, outbox: outbox)
    agenda = Agenda(context: context, registry: registry)
    rates = try Rates(context: context, registry: registry)
    imports = Imports(context: context, registry: registry, throttle: accounts.throttle)
    today = Today(context: context, registry: registry, outbox: outbox)
    spending = Spending(context: context, registry: registry, rates: rates)
    ledger = Ledger(
      context: context,
      registry: registry,
      accounts: accounts,
      outbox: outbox,
      rates: rates,
      today: today
    )

    CapabilityHandlers(accounts: accounts, notifications: notifications, sendsMail: mailer != nil)
      .addRoutes(to: registry.routes)
  }
}
