import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import Service

extension Alerts {
  private struct Returnable: Decodable {
    let id: Purchase.ID
    let userID: User.ID
    let paid: Money
    let returnUntil: Day
    let timeZone: String
  }

  /// Fires under the price paid, and again under the lowest price already announced.
  func purchaseAlerts(_ stored: StoredHistory, title: String, in tx: Transaction) async throws -> [Alert] {
    guard let move = stored.checked.moves.last, !move.startsOver, move.change?.direction ?? .down == .down else {
      return []
    }
    let (price, now) = (move.price, clock.now)
    let candidates: [Returnable] = try await tx.rows(
      """
      SELECT purchase.id, user_id, paid, paid_currency, return_until, time_zone FROM purchase JOIN account ON account.id = user_id
      WHERE product_id = \(stored.product) AND return_until >= \(now - 86400)::date AND paid_currency = \(price.currency)
        AND \(price.amount) < least(paid, lowest_announced)
      """)
    let open = candidates.filter { Day(now, in: TimeZone(identifier: $0.timeZone) ?? .gmt) <= $0.returnUntil }
    guard !open.isEmpty else { return [] }
    try await tx.execute("UPDATE purchase SET lowest_announced = \(price.amount) WHERE id = ANY(\(open.map(\.id)))")
    let name = AlertText.short(title)
    return open.map { purchase in
      let saving = Money(purchase.paid.amount - price.amount, price.currency)
      let text = AlertText(
        title: LocalizedText(en: "Cheaper than you paid: \(name)", it: "Costa meno di quanto hai pagato: \(name)"),
        body: LocalizedText(
          en:
            "Now \(price.text(in: .en)), \(saving.text(in: .en)) less than you paid. You can return it until \(purchase.returnUntil).",
          it:
            "Ora \(price.text(in: .it)), \(saving.text(in: .it)) in meno di quanto hai pagato. Puoi restituirlo fino al \(purchase.returnUntil)."
        ))
      return Alert(users: [purchase.userID], reason: .purchase, text: text, source: purchase.id.description)
    }
  }
}
