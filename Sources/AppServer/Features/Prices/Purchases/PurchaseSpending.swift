import API
import Database
import Money
import Spending

struct PurchaseSpending: SpendingSource {
  private struct Row: Decodable {
    let productID: Product.ID
    let title: String
    let paid: Money
    let boughtOn: Day
  }

  let db: Database

  func lines(for user: User, on days: ClosedRange<Day>) async throws -> [SpendingLine] {
    let rows: [Row] = try await db.rows(
      """
      SELECT purchase.product_id, \(ProductViews.title) AS title, paid, paid_currency, bought_on
      FROM purchase \(ProductViews.titleJoins(for: "\(user.id)", on: "purchase.product_id"))
      WHERE purchase.user_id = \(user.id)
        AND bought_on BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """
    )
    return rows.map { row in
      SpendingLine(
        kind: .purchases,
        date: row.boughtOn,
        title: AlertText.short(row.title),
        amount: row.paid,
        path: row.productID.appPath
      )
    }
  }
}
