import API
import Database
import Foundation
import Localization
import Mail

/// One place that messages go to: a channel, or one of the devices behind the push channel.
struct Destination: Decodable, Sendable {
  /// Each lane has its own job slots.
  enum Lane: String, Codable, CaseIterable {
    case webPush = "web-push"
    case fcm, email, ntfy, telegram, discord, webhook, apprise
  }

  struct Key: Codable, Hashable, Sendable {
    let destination: UUID
    let lane: Lane
    /// Nil for a device on which nobody is signed in.
    let accountID: User.ID?
  }

  let key: Key
  let sealedTarget: Data?
  let deviceID: PushDevice.ID?
  // The rest is nil for a device on which nobody is signed in.
  let channelID: Channel.ID?
  let verifiedEmail: EmailAddress?
  let enabled: Bool?
  let digest: Bool?
  let locale: UserLocale
  private let timeZone: String?
  private let quietHours: QuietHours?
  private let digestTime: TimeOfDay?

  var accountID: User.ID? { key.accountID }

  var schedule: DeliverySchedule {
    DeliverySchedule(
      zone: timeZone.flatMap(TimeZone.init(identifier:)) ?? .gmt,
      quietHours: quietHours,
      digestTime: digestTime ?? DeliverySchedule.defaultDigestTime
    )
  }

  /// `condition` may use `destination`, `device_id`, `channel_id` and `account_id`.
  static func all(where condition: SQL, in db: some SQLRunner) async throws -> [Destination] {
    try await db.rows(
      """
      SELECT destination, lane, sealed_target, device_id, channel_id, account_id, digest, time_zone,
        quiet_hours, digest_time, region, enabled
        AND disabled_at IS NULL AS enabled, coalesce(account.language, place.language) AS language,
        CASE WHEN email_verified_at IS NOT NULL THEN email END AS verified_email
      FROM (
        SELECT id AS destination, kind AS lane, sealed_target, NULL::uuid AS device_id,
          id AS channel_id, account_id, enabled, digest, NULL AS language
        FROM channel WHERE kind NOT IN ('inbox', 'push')
        UNION ALL
        SELECT push_device.id, transport, push_device.sealed_target, push_device.id, channel.id,
          session.account_id, enabled, digest, language
        FROM push_device LEFT JOIN session ON session.id = session_id
        LEFT JOIN channel ON channel.account_id = session.account_id AND kind = 'push'
      ) AS place
      LEFT JOIN account ON account.id = account_id
      LEFT JOIN notification_schedule USING (account_id)
      WHERE \(condition)
      """
    )
  }
}
