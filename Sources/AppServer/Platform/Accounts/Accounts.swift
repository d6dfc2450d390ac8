import API
import Database
import Foundation
import HTTPClient
import Jobs
import Mail
import Media
import Runtime
import Service
import Settings

/// Puts the account services together, and holds what other modules use of them.
public struct Accounts: Sendable {
  public static let settings = AccountSettings.help + ProviderSettings.help

  public let authenticator: any Authenticator
  public let policy: AccessPolicy
  public let throttle: Throttle
  public let registrar: Registrar
  public let providers: [SignInProvider]
  /// Without a mail server nobody can prove an address, so addresses are taken on trust.
  public let verifiesAddresses: Bool

  public init(context: Context, registry: Registry, media: Media, mailer: Mailer?) throws {
    let settings = try AccountSettings(context.environment, isExposed: context.settings.isExposed)
    let identityProviders = try ProviderSettings.providers(
      in: context.environment,
      http: context.http
    )
    verifiesAddresses = mailer != nil
    throttle = Throttle(context: context)
    policy = AccessPolicy(settings: settings, throttle: throttle)
    authenticator = TokenAuthenticator(context: context, policy: policy)
    providers = identityProviders.map { provider in
      SignInProvider(
        id: provider.id,
        name: provider.name,
        supportsBrowser: provider.supportsBrowser
      )
    }

    let sessions = Sessions(context: context)
    let links = OneTimeLinks(context: context)
    let passwords = Passwords(context: context, hasher: settings.hasher, throttle: throttle)
    let invitations = Invitations(context: context, mailer: mailer)
    let addresses = EmailVerification(
      context: context,
      links: links,
      passwords: passwords,
      throttle: throttle,
      mailer: mailer
    )
    let recovery = PasswordRecovery(
      context: context,
      links: links,
      passwords: passwords,
      throttle: throttle,
      mailer: mailer
    )
    let transfer = AccountTransfer(
      context: context,
      passwords: passwords,
      throttle: throttle,
      parts: registry.personalData
    )
    let profile = ProfileEditor(context: context, media: media, throttle: throttle)
    let setUp = FirstAdministrator(context: context, links: links)
    registrar = Registrar(
      context: context,
      policy: policy,
      passwords: passwords,
      invitations: invitations,
      addresses: addresses
    )

    sessions.addRoutes(to: registry.routes)
    invitations.addRoutes(to: registry.routes)
    addresses.addRoutes(to: registry.routes)
    recovery.register(in: registry)
    transfer.addRoutes(to: registry.routes)
    profile.addRoutes(to: registry.routes)
    setUp.register(in: registry)
    registry.personalData.add(ProfileData(profile: profile))
    PersonalTokens(context: context).addRoutes(to: registry.routes)
    PasswordSignIn(
      context: context,
      registrar: registrar,
      passwords: passwords,
      sessions: sessions,
      setUp: setUp
    )
    .addRoutes(to: registry.routes)
    let identities = LinkedIdentities(context: context, registrar: registrar)
    identities.addRoutes(to: registry.routes)
    ProviderSignIn(
      context: context,
      providers: identityProviders,
      identities: identities,
      sessions: sessions
    )
    .addRoutes(to: registry.routes)
    UserAdministration(context: context, recovery: recovery, transfer: transfer).addRoutes(
      to: registry.routes
    )
    AccountCommands(
      context: context,
      registrar: registrar,
      recovery: recovery,
      invitations: invitations,
      setUp: setUp
    )
    .register(in: registry.adminCommands)
    registry.clockRepairs.add { now in
      try await context.db.execute("DELETE FROM throttle WHERE resets_at > \(now + .days(1))")
      try await context.db.execute("DELETE FROM access_token WHERE expires_at > \(now + .days(1))")
      try await context.db.execute(
        "UPDATE session SET refreshed_at = \(now) WHERE refreshed_at > \(now)"
      )
    }
    registry.jobs.every(.hours(1), "prune-expired-tokens") {
      for table: SQL in ["access_token", "one_time_link", "provider_trip", "spent_nonce"] {
        try await context.db.execute("DELETE FROM \(table) WHERE expires_at < \(context.clock.now)")
      }
      try await context.db.execute("DELETE FROM throttle WHERE resets_at < \(context.clock.now)")
    }
  }
}
