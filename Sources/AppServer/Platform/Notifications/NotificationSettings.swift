import Settings

struct NotificationSettings: Sendable {
  static let help = [
    pushContact.help, firebaseCredentials.help, firebaseURL.help, telegramURL.help, discordURL.help,
  ]

  private static let pushContact = Setting<String?>(
    "MAGPIE_PUSH_CONTACT",
    "where browsers' push services can reach the operator",
    default: nil,
    shownAs: "MAGPIE_MAIL_FROM or MAGPIE_PUBLIC_URL, whichever is public",
    expects: "a mailto: or https:// address"
  ) { $0.hasPrefix("mailto:") || $0.hasPrefix("https://") ? .some($0) : .none }
  private static let firebaseCredentials = Setting<FirebaseCredentials?>(
    "MAGPIE_FCM_CREDENTIALS",
    "the Firebase service account, for push to native apps",
    default: nil,
    shownAs: "none",
    expects: "the JSON of a service account's key",
    isSecret: true
  ) { FirebaseCredentials(json: $0).map(Optional.some) }
  private static let firebaseURL = Setting.address(
    "MAGPIE_FCM_URL",
    "Firebase Cloud Messaging",
    default: "https://fcm.googleapis.com"
  )
  private static let telegramURL = Setting.address(
    "MAGPIE_TELEGRAM_URL",
    "Telegram's Bot API",
    default: "https://api.telegram.org"
  )
  private static let discordURL = Setting.address(
    "MAGPIE_DISCORD_URL",
    "Discord",
    default: "https://discord.com"
  )

  let pushContact: String?
  let firebaseCredentials: FirebaseCredentials?
  let firebaseURL: String
  let addresses: ServiceAddresses

  init(_ environment: Environment) throws {
    pushContact = try environment.value(of: Self.pushContact)
    firebaseCredentials = try environment.value(of: Self.firebaseCredentials)
    firebaseURL = try environment.value(of: Self.firebaseURL)
    addresses = try ServiceAddresses(
      telegram: environment.value(of: Self.telegramURL),
      discord: environment.value(of: Self.discordURL)
    )
  }
}
