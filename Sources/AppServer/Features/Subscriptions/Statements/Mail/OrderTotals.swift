/// The total of each order in one text of an e-mail.
struct OrderTotals {
  struct Total {
    let price: MailPrice
    let orderNumber: String?
  }

  private static let mostAdded = 6
  private static let orderNumber = TextPattern(
    #"(?i:\b(?:order|ordine|bestell(?:ung|nummer|nr)|commande|pedido|bestel(?:ling|nummer))"#
      + #"\s?(?:#|n[or°º]?\.?|number|id)?)[\s:#]{0,4}"#
      + #"(\d(?= of \d)|(?!\d{1,4}[./-]\d\d?[./-]\d{2,4}\b)(?=[A-Z.-]{0,9}\d)[A-Z\d][A-Z\d.-]{2,40}[A-Z\d])"#
  )

  let text: String
  let evidence: TotalEvidence
  /// Never empty.
  let totals: [Total]

  /// Nil where no amount can be taken for a total.
  init?(in text: String) {
    let prices = MailPrice.all(in: text)
    guard let (evidence, surest) = Self.surest(of: prices) else { return nil }
    self.text = text
    self.evidence = evidence
    let orders = Self.orderNumber.matches(in: text)
    let several = evidence.isLabelled ? Self.oneForEach(of: orders, among: surest) : nil
    // Sums run down to the last total, while a sentence tells its news first.
    var one = evidence.isLabelled ? surest[surest.count - 1] : surest[0]
    // A bare "Total" may head a column, or come before the postage.
    if evidence == .total, let sum = Self.sum(of: prices.drop { $0.range != one.range }) {
      one = sum
    }
    totals = several ?? [Total(price: one, orderNumber: orders.first?.capture)]
  }

  /// The amount that the first ones add up to.
  private static func sum(of prices: ArraySlice<MailPrice>) -> MailPrice? {
    guard let first = prices.first, !first.isZero else { return nil }
    var sum = first.hundredths
    for price in prices.dropFirst().prefix(mostAdded) {
      let isSum = sum > first.hundredths && price.hundredths == sum
      if isSum { return TotalEvidence.isOtherAmount(price) ? nil : price }
      sum += price.hundredths
    }
    return nil
  }

  private static func surest(of prices: [MailPrice]) -> (TotalEvidence, [MailPrice])? {
    let weighed = prices.map { (price: $0, evidence: TotalEvidence(of: $0)) }
    if let best = weighed.compactMap(\.evidence).min() {
      let surest = weighed.filter { $0.evidence == best }.map(\.price)
      let withUnit = surest.filter { !$0.unit.isEmpty }
      // Two cards have each paid a part.
      if best == .card, !areEqual(surest) { return nil }
      return (best, withUnit.isEmpty ? surest : withUnit)
    }
    let withUnit = prices.filter { !$0.unit.isEmpty }
    guard areEqual(withUnit), !withUnit.contains(where: TotalEvidence.isOtherAmount) else {
      return nil
    }
    return (.alone, withUnit)
  }

  private static func areEqual(_ prices: [MailPrice]) -> Bool {
    Set(prices.map(\.hundredths)).count == 1
  }

  /// Nil unless several orders are named, and each has a total. One order's is often repeated.
  private static func oneForEach(
    of orders: [TextPattern.Match],
    among prices: [MailPrice]
  ) -> [Total]? {
    var seen: Set<String> = []
    let numbers = orders.map(\.capture).filter { seen.insert($0).inserted }
    guard numbers.count > 1 else { return nil }
    if prices.count == numbers.count { return zip(prices, numbers).map(Total.init) }
    var firstUnder: [String: MailPrice] = [:]
    for price in prices.reversed() {
      guard let order = orders.last(where: { $0.range.upperBound <= price.range.lowerBound })
      else { continue }
      firstUnder[order.capture] = price
    }
    let totals = numbers.compactMap { number in
      firstUnder[number].map { Total(price: $0, orderNumber: number) }
    }
    return totals.count > 1 ? totals : nil
  }

  /// Up to the end of the last total's line. Terms and advertisements come after that.
  var story: String {
    let last = totals.map(\.price).max { $0.range.lowerBound < $1.range.lowerBound }
    return last.map { text[..<$0.range.upperBound] + $0.ending } ?? text
  }
}
