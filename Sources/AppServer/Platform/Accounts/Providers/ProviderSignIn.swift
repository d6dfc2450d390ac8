import API
import Crypto
import Database
import Foundation
import Runtime
import Service

/// The routes of the browser's trip to a provider, and of a native app's token exchange.
struct ProviderSignIn: Sendable {
  private struct Trip: Decodable {
    let nonce: String
    let acceptsTerms: Bool
    let invitationHash: Data?
  }

  private static let tripLifetime = 600.0

  let context: Context
  let providers: [IdentityProvider]
  let identities: LinkedIdentities
  let sessions: Sessions

  func addRoutes(to routes: Router) {
    routes.on(ProviderRoutes.start) { call in try await start(call) }
    routes.on(ProviderRoutes.callback) { call in try forward(call.input, from: call.path) }
    routes.on(ProviderRoutes.postedCallback) { call in
      try forward(call.input.fields, from: call.path)
    }
    routes.on(ProviderRoutes.finish) { call in
      let input = call.input
      let client = try SessionDevice(call, name: input.deviceName, useCookie: input.useCookie)
      let zone = try input.timeZone.map(FieldRules.timeZone)
      let (trip, identity) = try await end(
        at: call.path,
        code: input.code,
        state: input.state,
        verifier: input.verifier
      )
      let name = input.user.flatMap {
        try? JSON.decode(AppleFirstSignIn.self, from: Data($0.utf8))
      }?.name
      return try await signIn(
        identity.named(name?.firstName, name?.lastName),
        on: client,
        call: call,
        signUp: .init(
          acceptsTerms: trip.acceptsTerms,
          invitationHash: trip.invitationHash,
          timeZone: zone
        )
      )
    }
    routes.on(ProviderRoutes.exchange) { call in
      let input = call.input
      let client = try SessionDevice(call, name: input.deviceName, useCookie: false)
      let zone = try input.timeZone.map(FieldRules.timeZone)
      try await admit(call)
      let identity = try await provider(call.path).identity(from: input, now: context.clock.now)
      return try await signIn(
        identity.named(input.firstName, input.lastName),
        on: client,
        call: call,
        signUp: .init(
          acceptsTerms: input.acceptTerms ?? false,
          invitationHash: input.invitation?.tokenHash,
          timeZone: zone
        )
      )
    }
    routes.on(ProviderRoutes.link) { call in
      try call.requireSession()
      let input = call.input
      // The trip is spent whatever follows, and no transaction waits for the provider.
      let (_, identity) = try await context.db.bookkeeping {
        try await end(
          at: input.provider,
          code: input.code,
          state: input.state,
          verifier: input.verifier
        )
      }
      return try await identities.link(
        identity,
        from: input.provider,
        to: call.user,
        in: context.db
      )
    }
  }

  private func provider(_ id: String) throws -> IdentityProvider {
    try providers.first { $0.id == id }.orNotFound(.noSuchSignInProvider)
  }

  private func admit<Input>(_ call: Call<String, Input>) async throws {
    try await Throttle(context: context).spend(
      .providerSignIns,
      of: call.clientNetwork
    )
  }

  private func redirectURI(of provider: IdentityProvider) -> String {
    "\(context.settings.publicURL)\(RouteInfo.prefix)/auth/providers/\(provider.id)/callback"
  }

  private func start(_ call: Call<String, ProviderStartRequest>) async throws -> ProviderStart {
    let provider = try provider(call.path)
    guard provider.supportsBrowser else {
      throw Problem(409, "apps-only", .providerForAppsOnly(provider: provider.name))
    }
    try await admit(call)
    let challenge = IdentityProvider.Challenge(
      state: SecureRandom.token(),
      nonce: SecureRandom.token(),
      verifier: SecureRandom.token(),
      redirectURI: redirectURI(of: provider)
    )
    let url = try await provider.authorizationURL(for: challenge, now: context.clock.now)
    try await context.db.execute(
      """
      INSERT INTO provider_trip (state_hash, verifier_hash, provider, nonce, accepts_terms,
        invitation_hash, expires_at)
      VALUES (\(challenge.state.tokenHash), \(challenge.verifier.tokenHash), \(provider.id),
        \(challenge.nonce), \(call.input.acceptTerms ?? false), \(call.input.invitation?.tokenHash),
        \(context.clock.now + Self.tripLifetime))
      """
    )
    return ProviderStart(url: url, verifier: challenge.verifier)
  }

  /// Only the tab that began the trip can end it, so the code goes on to it, in the fragment, which
  /// no server logs.
  private func forward(_ callback: ProviderCallback, from id: String) throws -> Redirect {
    let fields = try [
      ("provider", provider(id).id), ("code", callback.code), ("state", callback.state),
      ("error", callback.error),
      ("user", callback.user),
    ].compactMap { name, value in value.map { (name, $0) } }
    guard fields.allSatisfy({ $0.1.utf8.count <= 2000 }) else {
      throw Problem.invalid("code", "is too long", .tooMuchText)
    }
    return Redirect(
      location: "\(context.settings.publicURL)/sign-in/callback#\(formEncoded(fields))"
    )
  }

  private func end(
    at id: String,
    code: String,
    state: String,
    verifier: String
  ) async throws -> (
    Trip, ExternalIdentity
  ) {
    let provider = try provider(id)
    let trip: Trip? = try await context.db.first(
      """
      DELETE FROM provider_trip
      WHERE state_hash = \(state.tokenHash) AND verifier_hash = \(verifier.tokenHash)
        AND provider = \(id) AND expires_at > \(context.clock.now)
      RETURNING nonce, accepts_terms, invitation_hash
      """
    )
    guard let trip else {
      throw Problem(422, "invalid-state", .signInExpired, field: "state")
    }
    let challenge = IdentityProvider.Challenge(
      state: state,
      nonce: trip.nonce,
      verifier: verifier,
      redirectURI: redirectURI(of: provider)
    )
    return (
      trip, try await provider.identity(code: code, challenge: challenge, now: context.clock.now)
    )
  }

  private func signIn<Input>(
    _ identity: ExternalIdentity,
    on client: SessionDevice,
    call: Call<String, Input>,
    signUp: LinkedIdentities.SignUp
  ) async throws -> Session {
    var signUp = signUp
    signUp.language = call.acceptedLanguage
    return try await context.db.transaction { tx in
      let user = try await identities.account(
        for: identity,
        from: call.path,
        signUp: signUp,
        in: tx
      )
      return try await sessions.open(for: user, on: client, call: call, in: tx)
    }
  }
}
