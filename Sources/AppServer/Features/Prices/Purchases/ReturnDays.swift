import API
import Agenda
import Database
import Localization

/// The last day to return each purchase, for the agenda.
struct ReturnDays: AgendaSource {
  private struct Row: Decodable {
    let id: Purchase.ID
    let productID: Product.ID
    let title: String
    let returnUntil: Day
  }

  let db: Database

  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let rows: [Row] = try await db.rows(
      """
      SELECT purchase.id, purchase.product_id, \(ProductViews.title) AS title, return_until
      FROM purchase \(ProductViews.titleJoins(for: "\(user.id)", on: "purchase.product_id"))
      WHERE purchase.user_id = \(user.id)
        AND return_until BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """
    )

    return rows.map { row in
      let title = LocalizedText("Last day to return: {name}", ["name": AlertText.short(row.title)])
      return AgendaItem(
        id: "return-\(row.id)",
        kind: "return",
        title: title.text(in: user.locale),
        date: row.returnUntil,
        path: row.productID.appPath
      )
    }
  }
}
