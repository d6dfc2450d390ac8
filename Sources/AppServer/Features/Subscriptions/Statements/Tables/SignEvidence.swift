import API
import Money

/// Weighs which sign a table's payments have. Each score is positive where it speaks for negative
/// payments.
struct SignEvidence {
  /// A score this far from zero settles the sign.
  static let decisiveScore = 3
  /// No one kind of evidence counts for more.
  private static let largestScore = 4

  let lines: [Booking]
  /// For each line, so that the two directions differ. Nil where its direction cannot be told.
  let signed: [Amount?]
  /// Whether the balance rises with each line.
  let rises: [Bool?]
  let hints: AccountHints

  /// Words are slow to weigh, and more lines would say the same.
  private var sample: ArraySlice<Booking> { lines.prefix(2000) }

  /// Most banks write payments as negative, so that takes no evidence, and the opposite takes much.
  var signOfWrittenAmounts: (sign: ImportOptions.Sign?, isOnlyLikely: Bool) {
    // No card puts a plus before its purchases.
    guard lines.contains(where: { $0.amount > .zero && !$0.hasPlusSign }) else {
      return (.negative, isOnlyLikely: false)
    }
    if isRepaidInNegative { return (.positive, isOnlyLikely: false) }
    let wordScore = wordScore
    // A card's balance grows with its purchases as an account's does with its income, but few cards
    // give one.
    let formScore = 2 * balanceScore + (hints.namesAccount ? 3 : 0) + transferScore
    let score = formScore + majorityScore + repaymentScore + payeeScore + wordScore
    // Some cards have a balance or value dates too, so one of those barely outweighs most lines.
    let restsOnHint = balanceScore + transferScore + wordScore <= 0
    let isWeak = score < 2 || restsOnHint
    if score >= 0 { return (.negative, isOnlyLikely: isWeak && majorityScore < 0) }
    // An account that passes on what it receives has all the shape of a card.
    guard wordScore < 0 || hints.namesCard else { return (nil, isOnlyLikely: false) }
    // An account's table may name the card that paid, so that can only tip a doubt.
    let cardScore = hints.namesCard ? -2 : 0
    let isCard = score + cardScore < -Self.largestScore
    return (isCard ? .positive : nil, isOnlyLikely: false)
  }

  /// A negative line says that a payment was received, and no positive one speaks of money in.
  private var isRepaidInNegative: Bool {
    let isRepaid = sample.contains { line in
      line.amount < .zero && BankWords.paymentReceived.occurs(in: line.words)
    }
    return isRepaid && !lines.contains { $0.amount > .zero && $0.words.meanMoneyIn }
  }

  /// A card is repaid by transfers, and pays for none.
  private var transferScore: Int {
    let positives = Set(sample.filter { $0.amount > .zero }.map(\.words))
    return Self.capped(positives.count(where: BankWords.transfer.occurs))
  }

  var balanceScore: Int {
    var lead = 0
    for case (let amount?, let rises?) in zip(signed, rises) {
      let agrees = rises == (amount > .zero)
      lead += agrees ? 1 : -1
    }
    return lead.signum()
  }

  /// People pay more often than they are paid.
  var majorityScore: Int {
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
      sample.filter { $0.amount > .zero }.map { ($0.words, $0.amount) },
      uniquingKeysWith: max
    )
    let negatives = sample.filter { $0.amount < .zero && !$0.words.meanMoneyIn }
    let hasRefund = negatives.contains { largestPositive[$0.words] ?? .zero > $0.amount.magnitude }
    let strangers = Set(negatives.map(\.words)).subtracting(largestPositive.keys)
    if strangers.count >= 2 { return 1 }
    return hasRefund || hasShapeOfCard ? -1 : 0
  }

  /// Several payees are positive, and the one text that is negative outweighs each of them.
  private var hasShapeOfCard: Bool {
    let positives = lines.filter { $0.amount > .zero }
    let negatives = lines.filter { $0.amount < .zero }
    guard Set(positives.map(\.words)).count >= 3, Set(negatives.map(\.words)).count == 1,
      let largest = positives.map(\.amount).max()
    else { return false }
    return negatives.contains { $0.amount.magnitude > largest }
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
  var wordScore: Int {
    var votes: [(words: PlainWords, forNegative: Int)] = []
    for case (let line, let amount?) in zip(sample, signed) {
      votes.append((line.words, amount < .zero ? 1 : -1))
    }
    let majority = votes.map(\.forNegative).reduce(0, +).signum()
    var shops: [Substring: Int] = [:]
    var incoming = 0
    var outgoing = 0
    var collected = 0
    for (words, alike) in Dictionary(grouping: votes, by: \.words) {
      let side = alike.map(\.forNegative).reduce(0, +).signum()
      if words.meanMoneyIn {
        let isCardRepayment = side != majority && BankWords.repayment.occurs(in: words)
        incoming -= side * (isCardRepayment ? 4 : 2)
      } else if side > 0, majority < 0, BankWords.collection.occurs(in: words) {
        collected += 1
      } else if words.meanPurchase {
        outgoing += side * 2
      } else if let shop = words.shop {
        shops[shop, default: 0] += side
      }
    }
    // Each counts once, because one may be paying its seller. Among few lines it may be refunding.
    if majorityScore != 0 { outgoing += shops.values.map { $0.signum() }.reduce(0, +) }
    // One such text pays off a card. Several may be an account's bills.
    let collection = collected == 1 ? -2 : 0
    return Self.capped(incoming) + Self.capped(outgoing + collection)
  }

  private static func capped(_ score: Int) -> Int { min(max(score, -largestScore), largestScore) }

  static func sign(for score: Int) -> ImportOptions.Sign? {
    guard abs(score) >= decisiveScore else { return nil }
    return score > 0 ? .negative : .positive
  }
}

extension PlainWords {
  var meanMoneyIn: Bool {
    BankWords.moneyIn.occurs(in: self) || BankWords.repayment.occurs(in: self)
  }
  var shop: Substring? { BankWords.transfer.occurs(in: self) ? nil : BankWords.shop.word(in: self) }
  var meanPurchase: Bool {
    BankWords.purchase.occurs(in: self) || KnownService.named(in: text) != nil
  }
}
