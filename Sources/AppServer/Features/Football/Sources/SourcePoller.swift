import API
import Database
import Foundation
import HTTPClient
import Runtime
import Service

/// Runs the polls that are due, and stores what they bring.
struct SourcePoller: Sendable {
  private static let mostScorers = 10

  let recorder: FixtureRecorder
  let newsStore: NewsStore

  private var context: Context { recorder.context }

  func run(_ polls: [Poll]) async throws {
    let log = PollLog(context: context)
    for poll in try await log.due(among: polls) {
      guard try await log.begin(poll) else { continue }
      let begunAt = context.clock.now
      do {
        let result = try await fetch(poll)
        try await context.db.transaction { tx in
          try await store(result, asOf: begunAt, in: tx)
          try await log.end(poll, begunAt: begunAt, failure: nil, in: tx)
        }
      } catch {
        try Task.checkCancellation()
        let failure = error as? SourceFailure ?? SourceFailure(description: "\(error)")
        context.log.warning(
          "A football source failed",
          ["source": poll.provider.name, "poll": poll.name, "error": failure]
        )
        try await log.end(poll, begunAt: begunAt, failure: failure, in: context.db)
        try await context.db.publishFootball()
      }
    }
  }

  private func fetch(_ poll: Poll) async throws -> PollResult {
    let response: HTTPResponse
    do {
      response = try await context.http.send(poll.request)
    } catch {
      guard case .invalidRequest = error else { throw error }
      // The error would quote the address, which may hold a key.
      throw SourceFailure(description: "The source's address is not valid.")
    }
    guard response.isSuccess else {
      let isTurnedAway = [401, 403, 429].contains(response.status)
      let unstated: TimeInterval? = isTurnedAway ? .minutes(10) : nil
      let pause = response.retryAfter.map(Double.init) ?? unstated
      throw SourceFailure(description: "It answered \(response.status).", pause: pause)
    }
    return try poll.read(response)
  }

  private func store(_ result: PollResult, asOf: Date, in tx: Transaction) async throws {
    switch result {
    case .fixtures(let fixtures):
      try await recorder.record(fixtures, asOf: asOf, in: tx)
      return
    case .odds(let odds):
      try await setBeforeKickOff("odds", to: odds, asOf: asOf, in: tx)
    case .chances(let chances):
      try await setBeforeKickOff("provider_chances", to: chances, asOf: asOf, in: tx)
    case .table(let league, var rows):
      try await tx.lock("football")
      let teams = try await recorder.teams(
        named: Set(rows.map(\.team.name)),
        renaming: false,
        in: tx
      )
      for index in rows.indices {
        rows[index].team.id = teams[rows[index].team.name] ?? rows[index].team.id
      }
      try await tx.execute(
        """
        UPDATE football_league
        SET standings = \(json: rows), standings_at = \(asOf)
        WHERE reference = \(league)
        """
      )
    case .scorers(let league, let scorers):
      let best = Array(scorers.sorted { $0.goals > $1.goals }.prefix(Self.mostScorers))
      try await tx.execute(
        "UPDATE football_league SET scorers = \(json: best) WHERE reference = \(league)"
      )
    case .articles(let headlines, let edition):
      try await newsStore.store(headlines, for: edition, in: tx)
    }
    try await tx.publishFootball()
  }

  private func setBeforeKickOff(
    _ column: SQL,
    to values: [String: some Encodable],
    asOf: Date,
    in tx: Transaction
  ) async throws {
    try await tx.lock("football")
    try await tx.execute(
      """
      UPDATE football_match
      SET \(column) = value
      FROM jsonb_each(\(json: values))
      WHERE reference = key AND (kick_off > \(asOf) OR \(column) IS NULL)
      """
    )
  }
}
