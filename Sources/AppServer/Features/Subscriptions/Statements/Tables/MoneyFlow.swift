import API
import Money

/// Tells which of a table's amounts went out. First each amount gets a sign, so that the two
/// directions differ. Then the evidence is weighed for which sign the payments have.
struct MoneyFlow {
  private typealias Side = Booking.Side

  /// For each line. Nil where its direction cannot be told.
  private(set) var signed: [Amount?]
  /// That of the payments. Nil when the evidence does not settle it.
  private(set) var sign: ImportOptions.Sign?
  /// The user should have a look at it.
  private(set) var isSignOnlyLikely = false

  /// Nothing but some words tells the directions apart.
  private(set) var lacksDirections = false

  /// Those whose money the balance shows not to have moved.
  let idleLines: Set<Int>
  /// Those of which it does not show that.
  let bypassedLines: Set<Int>

  private let lines: [Booking]
  private let rises: [Bool?]
  private let hints: AccountHints

  /// `sidesAreColumns`: the amounts stand in two columns, so there is no doubt that they are the
  /// two directions.
  init(_ bookings: [Booking], sidesAreColumns: Bool, hints: AccountHints) {
    self.hints = hints
    lines = Self.withImpliedSides(bookings)
    let balance = RunningBalance(lines.map(\.balance), amounts: lines.map(\.amount))
    let isOldestFirst = Self.isOldestFirst(lines)
    rises = balance?.rises(isOldestFirst: isOldestFirst) ?? []
    idleLines = balance?.idleLines(isOldestFirst: isOldestFirst) ?? []
    bypassedLines = balance?.bypassedLines(isOldestFirst: isOldestFirst) ?? []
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
      sign =
        isNamed ? signOfNamedSides : signOfUnnamedSides(negativeSides, areColumns: sidesAreColumns)
      // The cells may have slipped under the wrong heading.
      let areAllCredits = lines.allSatisfy { $0.side == .named(isOutgoing: false) }
      isSignOnlyLikely = sidesAreColumns && areAllCredits && lines.count >= 4
    } else if hasNegatives {
      (sign, isSignOnlyLikely) = evidence.signOfWrittenAmounts
    } else if rises.contains(true), rises.contains(false) {
      signByBalance()
      sign = SignEvidence.sign(
        for: SignEvidence.decisiveScore + evidence.majorityScore + evidence.wordScore
      )
    } else {
      let areAllPlus = lines.allSatisfy(\.hasPlusSign)
      signByMarks(plusMarksIncome: !areAllPlus)
      lacksDirections = areAllPlus || !lines.contains(where: \.hasPlusSign)
      // A list of purchases, unless it may be one of income, or words for that would be missed.
      let mayBeIncome = rises.contains(true) || areAllPlus || hints.isInUnknownLanguage
      let hasPurchases = lines.contains { $0.words.meanPurchase || $0.words.shop != nil }
      sign = mayBeIncome && !hasPurchases && !lines.isEmpty ? nil : .positive
    }
  }

  /// Those that move the balance by their amount.
  var confirmedLines: [Int] { rises.indices.filter { rises[$0] != nil } }

  /// Those that move the balance the other way than the lines of their sign do.
  var contradictedLines: [Int] {
    let lead = evidence.balanceScore
    guard lead != 0 else { return [] }
    return zip(signed, rises).enumerated().compactMap { index, line in
      guard case (let amount?, let rises?) = line else { return nil }
      let agrees = rises == (amount > .zero)
      return agrees == (lead > 0) ? nil : index
    }
  }

  private var evidence: SignEvidence {
    SignEvidence(lines: lines, signed: signed, rises: rises, hints: hints)
  }

  /// Nil when the first and the last line are of one day.
  private static func isOldestFirst(_ lines: [Booking]) -> Bool? {
    guard let first = lines.first?.date, let last = lines.last?.date, first != last else {
      return nil
    }
    return first < last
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

  /// To a bookkeeper, a debit is money that came in.
  private var signOfNamedSides: ImportOptions.Sign? {
    let evidence = evidence
    let areSwapped = evidence.balanceScore < 0 && evidence.majorityScore < 0
    return areSwapped && evidence.wordScore <= 0 ? nil : .negative
  }

  private func signOfUnnamedSides(
    _ negativeSides: Set<Side?>,
    areColumns: Bool
  ) -> ImportOptions.Sign? {
    // Two values may as well be two cards. Only the balance or money that came in shows them to be
    // directions.
    let hasMoneyIn = lines.contains { $0.words.meanMoneyIn }
    guard areColumns || evidence.balanceScore != 0 || hasMoneyIn else { return nil }
    var score =
      SignEvidence.decisiveScore * evidence.balanceScore + evidence.majorityScore
      + evidence.wordScore
    if negativeSides.count == 1 {
      let isFirstWrittenNegative = negativeSides.contains(firstUnnamedSide.map(Side.unnamed))
      score += isFirstWrittenNegative ? SignEvidence.decisiveScore : -SignEvidence.decisiveScore
    }
    return SignEvidence.sign(for: score)
  }

  /// Among amounts without a minus, those that a plus or a word marks as income become negative.
  private mutating func signByMarks(plusMarksIncome: Bool) {
    // On many lines, "Credit" is the kind of card.
    let wordMarksIncome = lines.count(where: \.hasWordForMoneyIn) * 3 <= lines.count
    signed = lines.map { line in
      let isMarked =
        (plusMarksIncome && line.hasPlusSign) || (wordMarksIncome && line.hasWordForMoneyIn)
      return line.amount.negated(if: isMarked || line.words.meanMoneyIn)
    }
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

  private static func isMostlyNegative(_ lines: [Booking], onTie: Bool) -> Bool {
    let lead = 2 * lines.count { $0.amount < .zero } - lines.count
    return lead == 0 ? onTie : lead > 0
  }
}

extension Amount {
  fileprivate func negated(if condition: Bool) -> Amount { condition ? .zero - self : self }
}
