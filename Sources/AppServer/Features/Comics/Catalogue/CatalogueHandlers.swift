import API
import Accounts
import Crypto
import Database
import Foundation
import Service

/// The state of the sync, searches that go to a catalogue, and switching one on.
struct CatalogueHandlers: Sendable {
  let context: Context
  let queue: SyncQueue
  let syncs: [CatalogueSync]
  let throttle: Throttle

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicCatalogueRoutes.get) { _ in try await catalogue() }
    routes.on(ComicCatalogueRoutes.search) { call in
      try await search(for: call.input.q, by: call.user)
    }
    routes.on(ComicCatalogueRoutes.switchOn) { call in
      try await switchOn(switchable(call.path), token: call.input.token)
      return try await catalogue()
    }
    routes.perform(ComicCatalogueRoutes.switchOff) { call in
      let client = try switchable(call.path).client
      try await db.execute(
        """
        UPDATE catalogue_state
        SET is_switched_on = false, sealed_token = NULL
        WHERE \(client.stateRow)
        """
      )
    }
  }

  private func catalogue() async throws -> ComicCatalogue {
    let switchable = queue.settings.filter(\.isSwitchable).map(\.source)
    let sources: [ComicCatalogue.Source] = try await db.rows(
      """
      SELECT source, CASE WHEN source IN \(queue.activeSources) THEN state ELSE 'off' END AS state,
        last_reply_at,
        (
          SELECT count(*)
          FROM catalogue_request
          WHERE source = known.source AND done_at IS NULL
        ) AS waiting_requests,
        source = ANY(\(switchable)) AS is_switchable
      FROM catalogue_state AS known
      ORDER BY array_position(\(ComicSource.all), source)
      """
    )
    let first = sources.first { $0.state != .off }
    var catalogue = ComicCatalogue(
      state: first?.state ?? .off,
      lastReplyAt: first?.lastReplyAt,
      waitingRequests: first?.waitingRequests ?? 0
    )
    catalogue.sources = sources
    guard first == nil else { return catalogue }
    catalogue.administrators = try await db.rows(
      "SELECT username FROM account WHERE is_admin AND disabled_at IS NULL ORDER BY username"
    )
    return catalogue
  }

  private func search(for text: String, by user: User.ID) async throws -> ComicSearchProgress {
    let query = try text.checked("q", length: 2...100)
    guard let source = try await queue.active(in: db).first,
      let subject = Self.subject(of: query, at: source)
    else {
      return ComicSearchProgress(isDone: true)
    }
    let known: SQL = "source = \(source) AND kind = 'search' AND subject = \(subject)"
    let wasAskedBefore = try await db.affectsRow("SELECT FROM catalogue_request WHERE \(known)")
    if !wasAskedBefore { try await throttle.spend(.catalogueSearches, of: user) }
    let isWaiting = try await queue.enqueue(
      .search,
      [subject],
      from: source,
      priority: .asked,
      freshDays: 1,
      in: db
    )
    return ComicSearchProgress(isDone: !isWaiting)
  }

  /// A catalogue wants every word in the name, so a year or an issue's number at the end would find
  /// nothing. The Grand Comics Database has thousands of namesakes, and takes the year apart.
  static func subject(of query: String, at source: ComicSource) -> String? {
    var words = query.lowercased().prefix { $0 != "#" }.split(whereSeparator: \.isWhitespace)
    var year: Int?
    while words.count > 1, let last = words.last, isNumber(last) {
      words.removeLast()
      guard let number = Int(last.filter(\.isNumber)) else { continue }
      if ComicFieldRules.years.contains(number) { year = number }
    }
    let name = words.joined(separator: " ")
    guard name.contains(where: { $0.isLetter || $0.isNumber }) else { return nil }
    guard source == .gcd, let year else { return name }
    return "\(name)#\(year)"
  }

  private static func isNumber(_ word: Substring) -> Bool {
    word.allSatisfy { $0.isNumber || "()".contains($0) }
  }

  private func switchable(_ source: ComicSource) throws -> CatalogueSync {
    let sync = try syncs.first { $0.client.source == source }.orNotFound(.noSuchCatalogue)
    guard sync.client.settings.mayBeContacted else {
      throw Problem(
        409,
        "sources-off",
        .cataloguesOff,
        detail: "MAGPIE_PUBLIC_SOURCES is off, so this Magpie contacts no catalogue."
      )
    }
    guard sync.client.settings.isSwitchable else {
      throw Problem(409, "set-by-operator", .metronSetByOperator)
    }
    return sync
  }

  private func switchOn(_ sync: CatalogueSync, token given: String?) async throws {
    var sealed: Data?
    if sync.client.source == .metron {
      let token = try ComicFieldRules.key(given ?? "", field: "token")
      guard await sync.client.accepts(token: token) else {
        throw Problem.invalid("token", "is not accepted by Metron", .metronTokenRefused)
      }
      sealed = Data(context.secrets.seal(Array(token.utf8)))
    }
    // A pause after a refusal ends with the new token. Any other is the catalogue's wish, and
    // stays.
    try await db.execute(
      """
      UPDATE catalogue_state
      SET is_switched_on = true,
        sealed_token = \(sealed),
        state = 'working',
        failures = 0,
        next_request_at = CASE WHEN state <> 'refused' THEN next_request_at END
      WHERE \(sync.client.stateRow)
      """
    )
    try await sync.plan()
  }
}
