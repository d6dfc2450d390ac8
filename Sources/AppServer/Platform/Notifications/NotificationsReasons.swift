import API

extension ProblemReason {
  static let appriseServicesRequired = Self(
    "apprise-services-required",
    "List Apprise URLs here, because the address has no key."
  )
  static let builtInChannel = Self(
    "built-in-channel",
    "This channel cannot be removed. Disable it instead."
  )
  static let endEqualsStart = Self("end-equals-start", "The end must differ from the start.")
  static let firebaseNotSetUp = Self(
    "firebase-not-set-up",
    "This Magpie is not set up for push through Firebase."
  )
  static let invalidAppPath = Self(
    "invalid-app-path",
    "Enter a path within the app, such as /inbox."
  )
  static let invalidAppriseAddress = Self(
    "invalid-apprise-address",
    "The address must end in /notify/KEY or /notify."
  )
  static let invalidDiscordWebhook = Self(
    "invalid-discord-webhook",
    "Enter a Discord webhook, such as https://discord.com/api/webhooks/1/abc."
  )
  static let invalidNtfyToken = Self("invalid-ntfy-token", "Enter an ntfy access token.")
  static let invalidTelegramChat = Self(
    "invalid-telegram-chat",
    "Enter a chat's number or a channel's @name."
  )
  static let invalidTelegramToken = Self(
    "invalid-telegram-token",
    "Enter the bot's token, such as 123456:ABC-DEF."
  )
  static let invalidWebhookSecret = Self(
    "invalid-webhook-secret",
    "Enter whsec_ and 24 to 64 bytes in Base64, or leave this empty."
  )
  static let noSuchChannel = Self("no-such-channel", "There is no such channel.")
  static let noSuchDevice = Self("no-such-device", "There is no such device.")
  static let noSuchFeed = Self("no-such-feed", "There is no such feed.")
  static let noSuchNotification = Self("no-such-notification", "There is no such notification.")
  static let ntfyTopicMissing = Self(
    "ntfy-topic-missing",
    "The address must end in a topic, such as https://ntfy.sh/my-topic."
  )
  static let tooManyChannelsInFile = Self(
    "too-many-channels-in-file",
    "The file has too many channels."
  )

  static func tooManyChannels(limit: Int) -> Self {
    Self(
      "too-many-channels",
      "An account can have {limit} channels. Remove one first.",
      ["limit": limit]
    )
  }
}
