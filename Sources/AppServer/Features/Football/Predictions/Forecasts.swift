import API
import Database
import Foundation

enum Forecasts {
  private struct Pairing: Decodable {
    let id: FootballMatch.ID
    let home: String
    let away: String
  }

  /// A forecast is left alone from kick-off, so that it never knows the result.
  static func renew(_ league: FootballLeague.ID, now: Date, in tx: Transaction) async throws {
    let pairings: [Pairing] = try await tx.rows(
      """
      SELECT id, home_id AS home, away_id AS away
      FROM football_match
      WHERE league_id = \(league)
        AND status <> 'finished'
        AND (kick_off > \(now) OR forecast IS NULL)
      """
    )
    guard !pairings.isEmpty else { return }
    let results: [PastResult] = try await tx.rows(
      """
      SELECT home_id AS home, away_id AS away, kick_off, play->'regular' AS score,
        nullif(details->'shots', 'null') AS shots,
        nullif(details->'shotsOnTarget', 'null') AS shots_on_target
      FROM football_match
      WHERE league_id = \(league)
        AND status = 'finished'
        AND play->'regular' <> 'null'
        AND kick_off > \(now - DixonColes.memory)
      """
    )
    let model = DixonColes(results, at: now)
    let forecasts = Dictionary(
      uniqueKeysWithValues: pairings.map { pairing in
        (pairing.id.description, model.forecast(home: pairing.home, away: pairing.away))
      }
    )
    try await tx.execute(
      """
      UPDATE football_match
      SET forecast = value
      FROM jsonb_each(\(json: forecasts))
      WHERE id = key::uuid
      """
    )
  }
}
