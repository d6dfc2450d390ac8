import API
import Database
import Service

/// Who may register, browse and add. Browsing needs no call: a `.visitor` route is closed before
/// its handler runs.
public struct AccessPolicy: Sendable {
  let settings: AccountSettings
  let throttle: Throttle

  public var registration: RegistrationMode { settings.registration }
  public var visitors: VisitorAccess { settings.visitors }
  public var termsURL: String? { settings.termsURL }

  /// Call before adding anything that Magpie will go and fetch, outside a transaction. Throws a 401
  /// for a visitor who may not add, and a 429 past the day's quota, which administrators do not
  /// have.
  public func admitAdding<Path, Input>(_ call: Call<Path, Input>, count: Int = 1) async throws {
    try await admitAdding(call.caller, from: call.clientAddress, count: count)
  }

  /// The same outside a request, as when an import runs in a job.
  public func admitAdding(_ caller: Caller?, from address: String, count: Int = 1) async throws {
    guard caller != nil || visitors == .add else {
      throw Problem(
        401,
        "unauthorized",
        .signInToAdd,
        detail: "Sign in to add. The operator can let visitors add with MAGPIE_VISITORS."
      )
    }
    guard caller?.isAdmin != true else { return }
    let subject = caller?.id.description ?? throttledNetwork(of: address)
    try await throttle.spend(
      .additions(limit: settings.addQuota),
      of: subject,
      amount: count
    )
  }

  /// Counts one more link that `user` imports. False past the day's quota, which is as large as
  /// that for adding.
  public func isWithinImportQuota(_ user: User.ID, in tx: Transaction) async throws -> Bool {
    try await throttle.hasRoom(
      in: .importedLinks(limit: settings.addQuota),
      of: user,
      tx
    )
  }

  /// On loopback everyone has the same address, and is trusted with the machine anyway.
  func admitSignUpAttempt<Path, Input>(_ call: Call<Path, Input>) async throws {
    guard settings.isExposed else { return }
    try await throttle.spend(
      .signUps,
      of: call.clientNetwork
    )
  }
}
