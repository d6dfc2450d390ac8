import API
import Agenda
import Database
import Localization

/// The items' dates, for the agenda.
struct ExpiryAgenda: AgendaSource {
  private struct Row: Decodable {
    let id: PantryItem.ID
    let name: String
    let pantry: String
    let expiresOn: Day
  }

  let db: Database

  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let rows: [Row] = try await db.rows(
      """
      SELECT item.id, item.name, pantry.name AS pantry, expires_on
      FROM household_member
      JOIN pantry_item AS item USING (household_id)
      JOIN pantry ON pantry.id = pantry_id
      WHERE user_id = \(user.id)
        AND NOT muted
        AND expires_on BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """
    )
    return rows.map { row in
      AgendaItem(
        id: "expiry-\(row.id)",
        kind: "expiry",
        title: LocalizedText("Expires: {name}", ["name": row.name]).text(in: user.locale),
        detail: row.pantry,
        date: row.expiresOn,
        path: "/pantry/items/\(row.id)"
      )
    }
  }
}
