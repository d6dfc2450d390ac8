import API
import Money
import TestSupport
import Testing

@testable import Ledger

@Suite struct FewestRepaymentsTests {
  private let people = (0..<20).map { _ in User.ID() }

  private func debt(_ debtor: Int, _ creditor: Int, _ euros: Int) -> Debt {
    Debt(
      debtor: people[debtor],
      creditor: people[creditor],
      amount: Amount(millionths: Int64(euros) * 1_000_000)
    )
  }

  private func nets(_ debts: [Debt]) -> [Int64] {
    people.map { person in
      debts.map {
        ($0.creditor == person ? 1 : $0.debtor == person ? -1 : 0) * $0.amount.millionths
      }.reduce(0, +)
    }
  }

  /// Tries every way of passing each person's whole position on.
  private func fewest(_ nets: [Int64]) -> Int {
    let open = nets.filter { $0 != 0 }
    guard let first = open.first else { return 0 }
    return open.indices.filter { (open[$0] < 0) != (first < 0) }.map { index in
      var rest = open
      rest[index] += first
      return 1 + fewest(Array(rest.dropFirst()))
    }.min() ?? 0
  }

  @Test func aPlanLeavesEveryoneEvenWithTheFewestRepayments() {
    var random = SeededRandom(seed: 20)
    for round in 0..<200 {
      let count = round < 195 ? random.int(2...7) : 20
      let entries = (0..<random.int(1...count * 3)).map { _ in
        let debtor = random.int(0...count - 1)
        return debt(debtor, (debtor + random.int(1...count - 1)) % count, random.int(1...6))
      }
      let plan = FewestRepayments.settling(Debts(entries).open, organizer: people[0]) { _, _ in true
      }
      #expect(nets(plan) == nets(entries) && plan.allSatisfy { $0.amount > .zero })
      #expect(count == 20 ? plan.count < count : plan.count == fewest(nets(entries)))
    }
  }

  @Test func strangersSettleThroughTheOrganizer() {
    let debts = Debts([debt(1, 0, 30), debt(0, 2, 30)]).open
    #expect(
      FewestRepayments.settling(debts, organizer: people[0]) { _, _ in true } == [debt(1, 2, 30)]
    )
    #expect(FewestRepayments.settling(debts, organizer: people[0]) { _, _ in false } == debts)
  }

  @Test func aDebtThatTheUserDidNotSeeNeverShows() {
    var debts = Debts([debt(1, 2, 20)])
    debts.add(debt(1, 2, 500), isSeen: false)
    #expect(debts.open == [debt(1, 2, 20)])
    debts.add(debt(2, 1, 515), isSeen: false)
    #expect(debts.open == [debt(1, 2, 5)])
    debts.add(debt(2, 1, 5), isSeen: false)
    debts.add(debt(1, 2, 70), isSeen: false)
    #expect(debts.open.isEmpty)
  }
}
