import API
import Money

struct Debt: Decodable, Equatable {
  let debtor: User.ID
  let creditor: User.ID
  let amount: Amount

  var reversed: Debt { Debt(debtor: creditor, creditor: debtor, amount: amount) }
}

/// What is open between pairs of people in one currency, as far as one user may know it.
struct Debts {
  /// Each pair has one order, so that debts in both directions cancel.
  private struct Pair: Hashable {
    let first: User.ID
    let second: User.ID
  }

  /// What `first` owes `second`, and the part of it that the user has seen arise.
  private var balances: [Pair: (whole: Amount, seen: Amount)] = [:]

  init(_ debts: [Debt] = []) {
    for debt in debts { add(debt) }
  }

  /// In the order in which they were recorded. What the user did not see can pay off a debt that
  /// they saw, but never shows as one.
  mutating func add(_ debt: Debt, isSeen: Bool = true) {
    let isForward = debt.debtor.description < debt.creditor.description
    let ordered = isForward ? debt : debt.reversed
    let pair = Pair(first: ordered.debtor, second: ordered.creditor)
    let change = isForward ? debt.amount : .zero - debt.amount
    let before = balances[pair] ?? (.zero, .zero)
    let whole = before.whole + change
    let seen = isSeen ? before.seen + change : before.seen
    balances[pair] = (whole, min(max(seen, min(whole, .zero)), max(whole, .zero)))
  }

  /// Largest first.
  var open: [Debt] {
    let debts = balances.filter { $0.value.seen != .zero }.map { pair, balance in
      let debt = Debt(debtor: pair.first, creditor: pair.second, amount: balance.seen.magnitude)
      return balance.seen > .zero ? debt : debt.reversed
    }
    return debts.sorted { one, other in
      (other.amount, "\(one.debtor) \(one.creditor)") < (
        one.amount, "\(other.debtor) \(other.creditor)"
      )
    }
  }
}
