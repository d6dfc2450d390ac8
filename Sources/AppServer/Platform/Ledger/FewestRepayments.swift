import API
import Money
import Rates

/// Finds the fewest repayments that leave everyone even.
enum FewestRepayments {
  private struct Position {
    let person: User.ID
    /// Positive for one who is owed.
    var net: Amount
  }

  /// The search takes two to the power of this many steps. More people are settled as one circle.
  private static let mostSearched = 14

  /// Two who do not know each other settle through `organizer`. The debts stay as they are where
  /// nothing is saved.
  static func settling(
    _ debts: [Debt],
    organizer: User.ID,
    knowEachOther: (User.ID, User.ID) -> Bool
  ) -> [Debt] {
    var nets: [User.ID: Amount] = [:]
    for debt in debts {
      nets[debt.creditor] = nets[debt.creditor, default: .zero] + debt.amount
      nets[debt.debtor] = nets[debt.debtor, default: .zero] - debt.amount
    }
    // A sum that stopped at the largest amount is not exact.
    guard debts.map(\.amount).reduce(.zero, +) < .largest else { return debts }
    let positions = nets.filter { $0.value != .zero }.map(Position.init)
      .sorted { $0.person.description < $1.person.description }
    let repayments = circles(among: positions).flatMap(repayments).flatMap { debt -> [Debt] in
      let isDirect =
        [debt.debtor, debt.creditor].contains(organizer)
        || knowEachOther(debt.debtor, debt.creditor)
      guard !isDirect else { return [debt] }
      return [
        Debt(debtor: debt.debtor, creditor: organizer, amount: debt.amount),
        Debt(debtor: organizer, creditor: debt.creditor, amount: debt.amount),
      ]
    }
    let plan = Debts(repayments).open
    return plan.count < debts.count ? plan : debts
  }

  /// A circle of N people whose positions cancel takes N - 1 repayments, so the most circles give
  /// the fewest.
  private static func circles(among positions: [Position]) -> [[Position]] {
    guard positions.count <= mostSearched else { return [positions] }
    // Each subset of the people is a number, with one bit for each.
    let everyone = (1 << positions.count) - 1
    var sums = [Amount](repeating: .zero, count: everyone + 1)
    var mostCircles = [Int](repeating: 0, count: everyone + 1)
    var bestToDrop = [Int](repeating: 0, count: everyone + 1)
    for subset in stride(from: 1, through: everyone, by: 1) {
      var dropped = subset.trailingZeroBitCount
      for index in positions.indices where subset & (1 << index) != 0 {
        if mostCircles[subset ^ (1 << index)] > mostCircles[subset ^ (1 << dropped)] {
          dropped = index
        }
      }
      let rest = subset ^ (1 << dropped)
      bestToDrop[subset] = dropped
      sums[subset] = sums[rest] + positions[dropped].net
      mostCircles[subset] = mostCircles[rest] + (sums[subset] == .zero ? 1 : 0)
    }
    var circles: [[Position]] = []
    var remaining = everyone
    while remaining != 0 {
      if sums[remaining] == .zero { circles.append([]) }
      circles[circles.count - 1].append(positions[bestToDrop[remaining]])
      remaining ^= 1 << bestToDrop[remaining]
    }
    return circles
  }

  /// The largest debtor pays the largest creditor, which leaves one of them even.
  private static func repayments(in circle: [Position]) -> [Debt] {
    var open = circle
    var repayments: [Debt] = []
    while open.count > 1 {
      open.sort { $0.net < $1.net }
      let last = open.count - 1
      let amount = min(open[0].net.magnitude, open[last].net)
      repayments.append(Debt(debtor: open[0].person, creditor: open[last].person, amount: amount))
      open[0].net = open[0].net + amount
      open[last].net = open[last].net - amount
      open.removeAll { $0.net == .zero }
    }
    return repayments
  }
}
