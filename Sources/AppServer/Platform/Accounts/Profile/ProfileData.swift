import API
import Database
import Foundation
import Localization
import Media
import Service

/// The account's own part of an export. Credentials are listed by name, and never move to another
/// Magpie.
struct ProfileData: PersonalData {
  struct Export: Encodable {
    let user: User
    let avatar: Data?
    let sessions: [SignedInDevice]
    let tokens: [PersonalToken]
    let identities: [LinkedIdentity]
  }

  struct Restorable: Decodable {
    let user: ProfileUpdate
    let avatar: Data?
  }

  let name = "profile"
  let profile: ProfileEditor

  func export(of user: User.ID, in tx: Transaction) async throws -> Export {
    var avatar: Data?
    if let id = try await profile.avatar(of: user, in: tx) {
      avatar = try await profile.media.bytes(of: id, in: tx)
    }
    return try await Export(
      user: tx.user(user),
      avatar: avatar,
      sessions: Sessions.all(of: user, current: nil, in: tx),
      tokens: PersonalTokens.all(of: user, in: tx),
      identities: LinkedIdentities.all(of: user, in: tx)
    )
  }

  func restore(_ saved: Restorable, for user: User.ID, in tx: Transaction) async throws {
    var change = saved.user
    let isTaken: Bool = try await tx.one(
      "SELECT EXISTS (SELECT FROM account WHERE lower(username) = lower(\(change.username)))"
    )
    if isTaken { change.username = nil }
    // The file may come from a Magpie with more languages.
    if let language = change.language, !Language.available.contains(language) {
      change.language = nil
    }
    // Some providers give no surname.
    if change.lastName == "" { change.lastName = nil }
    try await profile.update(user, with: change, in: tx)
    guard let avatar = saved.avatar else { return }
    let picture = try await profile.media.scale(
      avatar,
      to: ProfileEditor.avatarShape,
      field: "avatar"
    )
    try await profile.setAvatar(picture, of: user, in: tx)
  }

  func erase(_ user: User.ID, in tx: Transaction) async throws {
    try await profile.setAvatar(nil, of: user, in: tx)
    try await tx.execute(
      """
      UPDATE invitation SET email = NULL
      WHERE email = (SELECT email FROM account WHERE id = \(user))
      """
    )
  }
}
