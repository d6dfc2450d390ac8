import API
import Accounts
import Localization
import Money
import Notifications
import Rates
import Service
import Today

/// What the user owes.
struct DebtsToday: TodaySource {
  let ledger: Ledger

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    try await ledger.balances(of: user.id).compactMap { balance in
      guard balance.amount.amount < .zero, let person = balance.person else { return nil }
      let owed = balance.amount.magnitude
      let title = LocalizedText("{amount} to {person}", ["amount": owed, "person": person.name])
      let repayment = NewRepayment(personId: person.id, direction: .paid, amount: owed)
      return TodayItem(
        id: "debt-\(person.id)-\(owed.currency)",
        kind: .pay,
        title: title.text(in: user.locale),
        path: NewNotification.ledgerPath,
        action: TodayAction(
          title: LocalizedText("Mark repaid").text(in: user.locale),
          request: try APIRequest(LedgerRoutes.repay, Empty(), repayment),
          undo: APIRequest(onReply: LedgerRoutes.delete)
        )
      )
    }
  }
}
