import API
import Accounts
import Database
import Service

/// The state of the sync, and searches that go to Metron.
struct CataloguePages: Sendable {
  let db: Database
  let queue: SyncQueue
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(ComicCatalogueRoutes.get) { _ in
      guard queue.isOn else { return ComicCatalogue(state: .off, waitingRequests: 0) }
      return try await db.one(
        "SELECT state, last_reply_at, (SELECT count(*) FROM metron_request WHERE done_at IS NULL) AS waiting_requests FROM metron_state"
      )
    }
    routes.on(ComicCatalogueRoutes.search) { call in
      let name = try Self.seriesName(in: call.input.q.checked("q", length: 2...100))
      guard queue.isOn, !name.isEmpty else { return ComicSearchProgress(isDone: true) }
      if try await db.execute("SELECT FROM metron_request WHERE kind = 'search' AND subject = \(name)") == 0 {
        try await throttle.spend(Allowance("searches of Metron", of: call.user, limit: 60, per: .hour))
      }
      return ComicSearchProgress(isDone: try await !queue.want(.search, [name], priority: .asked, freshDays: 1, in: db))
    }
  }

  /// Metron wants every word in the name, so a year or an issue's number at the end would find nothing.
  static func seriesName(in query: String) -> String {
    var words = query.lowercased().prefix { $0 != "#" }.split(whereSeparator: \.isWhitespace)
    while words.count > 1, words.last?.allSatisfy({ $0.isNumber || "()".contains($0) }) == true { words.removeLast() }
    return words.joined(separator: " ")
  }
}
