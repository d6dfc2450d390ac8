import API
import Money

/// Tells which of a table's amounts went out. First each amount gets a sign, so that the two
/// directions differ. Then the evidence is weighed for which sign the payments have.
struct MoneyFlow {
  private typealias Side = Booking.Side

  /// A score this far from zero settles the sign.
  private static let decisiveScore = 3
  /// No one kind of evidence counts for more.
  private static let largestScore = 4

  /// For each line. Nil where its direction cannot be told.
  private(set) var signed: [Amount?]
  /// That of the payments. Nil when the evidence does not settle it.
  private(set) var sign: ImportOptions.Sign?

  private let lines: [Booking]
  private let rises: [Bool?]
  private let namesCard: Bool

  /// `sidesAreColumns`: the amounts stand in two columns, so there is no doubt that they are the
  /// two directions. `namesCard`: a heading speaks of a card.
  init(_ bookings: [Booking], sidesAreColumns: Bool, namesCard: Bool) {
    self.namesCard = namesCard
    lines = Self.withImpliedSides(bookings)
    let balance = RunningBalance(lines.map(\.balance), amounts: lines.map(\.amount))
    rises = balance?.rises(isOldestFirst: Self.isOldestFirst(lines)) ?? []
    signed = lines.map(\.amount)

    let sides = Dictionary(grouping: lines.filter { $0.side != nil }, by: \.side)
    let negativeSides = Set(
      sides.filter { Self.isMostlyNegative($0.value, onTie: !sidesAreColumns) }.keys
    )
    let hasNegatives = lines.contains { $0.amount < .zero }
    let isNamed = sides.keys.contains { if case .named = $0 { true } else { false } }
    // Beside signs, a column of words may tell kinds of booking apart, of which only some are named
    // for a direction.
    let mayBeKinds = sides.count > 2 || negativeSides.count > 1 || !isNamed
    let signsSayMore = !sidesAreColumns && hasNegatives && mayBeKinds

    if !sides.isEmpty, !signsSayMore {
      signBySide(negativeSides: negativeSides, isNamed: isNamed)
      sign = isNamed ? .negative : signOfUnnamedSides(negativeSides, areColumns: sidesAreColumns)
    } else if hasNegatives {
      sign = signOfWrittenAmounts
    } else if rises.contains(true), rises.contains(false) {
      signByBalance()
      sign = Self.sign(for: Self.decisiveScore + majorityScore + wordScore)
    } else {
      // A list of purchases, unless a rising balance shows that it may be one of income.
      let plusMarksIncome = !lines.allSatisfy(\.hasPlusSign)
      signed = lines.map { line in
        line.amount.negated(if: Self.isMoneyIn(line.words) || (plusMarksIncome && line.hasPlusSign))
      }
      let hasPurchases = lines.contains { Self.isPurchase($0.words) }
      sign = rises.contains(true) && !hasPurchases ? nil : .positive
    }
  }

  /// Nil when the first and the last line are of one day.
  private static func isOldestFirst(_ lines: [Booking]) -> Bool? {
    guard let first = lines.first?.date, let last = lines.last?.date, first != last else {
      return nil
    }
    return first < last
  }

  /// Most banks write payments as negative, so that takes no evidence, and the opposite takes much.
  private var signOfWrittenAmounts: ImportOptions.Sign? {
    guard lines.contains(where: { $0.amount > .zero }) else { return .negative }
    // A card's balance grows with its purchases as an account's does with its income, so it says
    // little here.
    let score = balanceScore + majorityScore + repaymentScore + wordScore
    if score >= 0 || score + payeeScore >= 0 || isAccountOfSavings { return .negative }
    // An account's table may name the card that paid, so that can only tip a doubt.
    let cardScore = namesCard ? -1 : 0
    return score + payeeScore + cardScore < -Self.largestScore ? .positive : nil
  }

  /// The balance follows the amounts, and is far too large for a card that is paid off now and then.
  private var isAccountOfSavings: Bool {
    let rises = lines.map(\.amount).filter { $0 > .zero }.reduce(.zero, +)
    let lowest = lines.compactMap(\.balance).min() ?? .zero
    let hasSignsOfCard = namesCard || repaymentScore < 0 || wordScore < 0
    return balanceScore > 0 && !hasSignsOfCard && lowest.approximation > 10 * rises.approximation
  }

  /// Where only the credits are marked, as with 12.00 CR, the others are debits.
  private static func withImpliedSides(_ bookings: [Booking]) -> [Booking] {
    let sides = Set(bookings.map(\.side))
    guard sides.count == 2, sides.contains(nil),
      case .named(let isOutgoing)? = sides.compactMap(\.self).first
    else {
      return bookings
    }
    return bookings.map { booking in
      var booking = booking
      booking.side = booking.side ?? .named(isOutgoing: !isOutgoing)
      return booking
    }
  }

  /// An amount with the other sign than is usual on its side is a reversal.
  private mutating func signBySide(negativeSides: Set<Side?>, isNamed: Bool) {
    let firstName = firstUnnamedSide
    signed = lines.enumerated().map { index, line in
      let isNegative: Bool? =
        switch line.side {
        case .named(let isOutgoing): isOutgoing
        case .unnamed(let name) where !isNamed: name == firstName
        default: rises.dropFirst(index).first?.map { !$0 }
        }
      guard let isNegative else { return nil }
      let usuallyPositive = line.amount.negated(if: negativeSides.contains(line.side))
      return usuallyPositive.negated(if: isNegative)
    }
  }

  /// The side that is given the negative sign. It is chosen by name, so that what the user answers
  /// holds for the next file too.
  private var firstUnnamedSide: String? {
    let names = lines.compactMap { if case .unnamed(let name) = $0.side { name } else { nil } }
    return names.min()
  }

  private func signOfUnnamedSides(
    _ negativeSides: Set<Side?>,
    areColumns: Bool
  ) -> ImportOptions.Sign? {
    // Two values may as well be two cards. Only the balance or money that came in shows them to be
    // directions.
    let hasMoneyIn = lines.contains { Self.isMoneyIn($0.words) }
    guard areColumns || balanceScore != 0 || hasMoneyIn else { return nil }
    var score = Self.decisiveScore * balanceScore + majorityScore + wordScore
    if negativeSides.count == 1 {
      let isFirstWrittenNegative = negativeSides.contains(firstUnnamedSide.map(Side.unnamed))
      score += isFirstWrittenNegative ? Self.decisiveScore : -Self.decisiveScore
    }
    return Self.sign(for: score)
  }

  /// The oldest line has no balance before it, and goes the way of others with its words.
  private mutating func signByBalance() {
    var risesByWords: [PlainWords: Bool] = [:]
    for case (let line, let rises?) in zip(lines, rises) { risesByWords[line.words] = rises }
    signed = zip(lines, rises).map { line, rises in
      guard let rises = rises ?? risesByWords[line.words] else { return nil }
      return line.amount.negated(if: !rises)
    }
  }

  // Each score is positive where it speaks for negative payments.

  private var balanceScore: Int {
    var lead = 0
    for case (let amount?, let rises?) in zip(signed, rises) {
      let agrees = rises == (amount > .zero)
      lead += agrees ? 1 : -1
    }
    return lead.signum()
  }

  /// People pay more often than they are paid.
  private var majorityScore: Int {
    let amounts = signed.compactMap(\.self)
    let negatives = amounts.count { $0 < .zero }
    guard amounts.count >= 4 else { return 0 }
    if negatives * 3 >= amounts.count * 2 { return 2 }
    if negatives * 3 <= amounts.count { return -2 }
    return 0
  }

  /// A card is paid off with the sum of several purchases, whatever its bank calls that.
  private var repaymentScore: Int {
    let runs = runsOfOneSign
    var score = 0
    for (one, other) in zip(runs, runs.dropFirst()) {
      let repayment = one.count == 1 ? one : other
      let purchases = one.count == 1 ? other : one
      guard repayment.count == 1, purchases.count > 1 else { continue }
      let isPaidOff = purchases.reduce(repayment[0], +) == .zero
      if isPaidOff { score += repayment[0] > .zero ? 2 : -2 }
    }
    return Self.capped(score)
  }

  /// On a card, a negative line repays it, or refunds part of a positive one. Several that do
  /// neither are payments.
  private var payeeScore: Int {
    let largestPositive = Dictionary(
      lines.filter { $0.amount > .zero }.map { ($0.words, $0.amount) },
      uniquingKeysWith: max
    )
    let negatives = lines.filter { $0.amount < .zero && !Self.isMoneyIn($0.words) }
    let hasRefund = negatives.contains { largestPositive[$0.words] ?? .zero > $0.amount.magnitude }
    let strangers = Set(negatives.map(\.words)).subtracting(largestPositive.keys)
    if strangers.count >= 2 { return 1 }
    return hasRefund ? -1 : 0
  }

  private var runsOfOneSign: [[Amount]] {
    var runs: [[Amount]] = []
    for case let amount? in signed {
      if let previous = runs.last?.last, (previous < .zero) == (amount < .zero) {
        runs[runs.count - 1].append(amount)
      } else {
        runs.append([amount])
      }
    }
    return runs
  }

  /// Lines with the same words count once, with the sign that most of them have.
  private var wordScore: Int {
    var votes: [(words: PlainWords, forNegative: Int)] = []
    for case (let line, let amount?) in zip(lines, signed) {
      votes.append((line.words, amount < .zero ? 1 : -1))
    }
    let majority = votes.map(\.forNegative).reduce(0, +).signum()
    var incoming = 0
    var outgoing = 0
    for (words, alike) in Dictionary(grouping: votes.prefix(2000), by: \.words) {
      let side = alike.map(\.forNegative).reduce(0, +).signum()
      if Self.isMoneyIn(words) {
        let isCardRepayment = side != majority && BankWords.repayment.occurs(in: words)
        incoming -= side * (isCardRepayment ? 4 : 2)
      } else if Self.isPurchase(words) {
        outgoing += side * 2
      }
    }
    return Self.capped(incoming) + Self.capped(outgoing)
  }

  private static func capped(_ score: Int) -> Int { min(max(score, -largestScore), largestScore) }

  private static func sign(for score: Int) -> ImportOptions.Sign? {
    guard abs(score) >= decisiveScore else { return nil }
    return score > 0 ? .negative : .positive
  }

  private static func isMoneyIn(_ words: PlainWords) -> Bool {
    BankWords.moneyIn.occurs(in: words) || BankWords.repayment.occurs(in: words)
  }

  private static func isPurchase(_ words: PlainWords) -> Bool {
    BankWords.purchase.occurs(in: words) || KnownService.named(in: words.text) != nil
  }

  private static func isMostlyNegative(_ lines: [Booking], onTie: Bool) -> Bool {
    let lead = 2 * lines.count { $0.amount < .zero } - lines.count
    return lead == 0 ? onTie : lead > 0
  }
}

extension Amount {
  fileprivate func negated(if condition: Bool) -> Amount { condition ? .zero - self : self }
}
