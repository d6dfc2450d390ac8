import API
import Accounts
import Agenda
import Database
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

/// Subscriptions, put together.
public struct SubscriptionsModule: FeatureModule {
  public static let migrations: [Migration] = [.subscriptions001, .subscriptions002]
  public static let settings: [SettingHelp] = []

  public init(context: Context, registry: Registry, platform: Platform) throws {
    let outbox = platform.outbox
    let throttle = platform.accounts.throttle
    let billing = Billing(context: context, outbox: outbox)
    let logos = Logos(context: context, media: platform.media)
    let editor = SubscriptionEditor(
      context: context,
      outbox: outbox,
      billing: billing,
      logos: logos
    )
    registry.personalData.add(SubscriptionData(editor: editor))
    outbox.declare(.renewal, .trialEnd, .lastDayToCancel, .providerRise, .sharing, .message)
    registry.clockRepairs.add { now in
      try await context.db.transaction { tx in try await Billing.takeBackCharges(after: now, in: tx)
      }
    }
    platform.ledger.endsOfFriendship.add { one, other, tx in
      try await editor.stopSharing(with: one, by: other, in: tx)
      try await editor.stopSharing(with: other, by: one, in: tx)
    }
    guard context.settings.features.contains(.subscriptions) else { return }

    let routes = registry.routes
    let watch = PriceWatch(context: context, outbox: outbox, listings: platform.listings)
    SubscriptionHandlers(context: context, editor: editor, rates: platform.rates, watch: watch)
      .addRoutes(to: routes)
    OverviewHandlers(context: context, billing: billing, rates: platform.rates).addRoutes(
      to: routes
    )
    Categories(db: context.db).addRoutes(to: routes)
    MessageHandlers(context: context, outbox: outbox, throttle: throttle).addRoutes(to: routes)
    ScanHandlers(context: context, throttle: throttle, layouts: platform.imports.layouts).addRoutes(
      to: routes
    )

    registry.jobs.every(.minutes(10), "bill-subscriptions", run: billing.billAll)
    registry.jobs.every(
      .minutes(10),
      "remind-of-subscriptions",
      run: RenewalReminders(context: context, outbox: outbox).sendDue
    )
    registry.jobs.every(.minutes(10), "watch-subscription-prices", run: watch.warnOfRises)
    registry.jobs.every(.days(1), "seek-subscription-logos", run: logos.enqueueMissing)
    registry.jobs.handle(Logos.job, with: logos.fetch)
    platform.ledger.catchUps.add(billing.catchUp)
    platform.agenda.add(RenewalAgenda(db: context.db), of: .subscriptions)
    platform.today.add(SubscriptionsToday(db: context.db), of: .subscriptions)
    platform.spending.add(OwnChargeShares(billing: billing), of: .subscriptions)
    platform.imports.add(WallosImporter(editor: editor))
    registry.demoData.add(SubscriptionDemo(editor: editor).fill)
  }
}
