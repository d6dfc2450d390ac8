import API
import Accounts
import Localization
import Notifications
import Service

/// Tells a client what this Magpie offers, before anyone signs in.
struct CapabilityHandlers: Sendable {
  let accounts: Accounts
  let notifications: Notifications
  let sendsMail: Bool

  func addRoutes(to routes: Router) {
    routes.on(AuthRoutes.capabilities) { _ in
      try await Capabilities(
        registration: accounts.policy.registration,
        visitors: accounts.policy.visitors,
        sendsMail: sendsMail,
        minimumPasswordLength: FieldRules.minimumPasswordLength,
        termsUrl: accounts.policy.termsURL,
        providers: accounts.providers,
        channels: notifications.channelKinds,
        pushTransports: notifications.pushTransports,
        vapidPublicKey: notifications.vapidPublicKey(),
        languages: Language.available
      )
    }
  }
}
