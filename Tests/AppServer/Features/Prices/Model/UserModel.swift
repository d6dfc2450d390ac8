import Foundation

/// What a shop's page shows in one round. Amounts are whole euros or dollars.
struct ModelPage: Equatable {
  enum Stock { case inStock, soldOut, failing }

  var stock = Stock.inStock
  var currency = "EUR"
  var price: Int
  /// What the selector reads.
  var selected: Int
  var coupon = 0
  var shipping: Int?
}

/// The alerts that one user is owed for one product. It knows of no other user, and keeps
/// everything that it has seen.
struct UserModel {
  enum Rule {
    case always
    case percent(Int)
    case target(Int)
  }

  private struct Seen {
    let isInStock: Bool
    let currency: String
    let price: Int
    var coupon = 0
    var shipping: Int?
    var usesSelector = false
    var isImported = false
    /// The rule was saved while this was the price.
    var isFirst = false
    var isCorrection = false
    var isRetracted = false
    var wasAlerted = false

    var paid: Int { price - coupon }
    var offer: String {
      "\(isInStock) \(isInStock ? "\(currency) \(price) \(coupon) \(shipping ?? -1) \(usesSelector)" : "")"
    }

    func costsLess(than other: Seen) -> Bool {
      guard let shipping, let otherShipping = other.shipping else { return paid < other.paid }
      return paid <= other.paid && paid + shipping < other.paid + otherShipping
    }
  }

  let rule: Rule
  let backInStock: Bool
  let allTimeLow: Bool
  private(set) var usesSelector = false
  private(set) var alerts: [String] = []
  private var seen: [Seen] = []

  init(rule: Rule, backInStock: Bool, allTimeLow: Bool, page: ModelPage) {
    self.rule = rule
    self.backInStock = backInStock
    self.allTimeLow = allTimeLow
    seen = [reading(of: page)]
    seen[0].isFirst = true
  }

  var hasImported: Bool { seen.contains(where: \.isImported) }
  var hasPrice: Bool { seen.contains { $0.isInStock && !$0.isRetracted } }
  var hasRetracted: Bool { seen.contains(where: \.isRetracted) }

  mutating func importPrice(_ price: Int) {
    seen.insert(Seen(isInStock: true, currency: "EUR", price: price, isImported: true), at: 0)
  }

  mutating func switchSelector(on page: ModelPage) {
    usesSelector.toggle()
    seen.append(reading(of: page))
    seen[seen.count - 1].isCorrection = true
  }

  /// The latest price, for as long as it has been the price.
  mutating func retractLatest() {
    let standing = seen.indices.filter { seen[$0].isInStock && !seen[$0].isRetracted }.reversed()
    guard let latest = standing.first.map({ seen[$0] }) else { return }
    func isSame(_ other: Seen) -> Bool {
      (other.price, other.currency, other.isImported) == (
        latest.price, latest.currency, latest.isImported
      )
    }
    for index in standing.prefix(while: { isSame(seen[$0]) }) { seen[index].isRetracted = true }
  }

  mutating func restoreLatest() {
    if let index = seen.lastIndex(where: \.isRetracted) { seen[index].isRetracted = false }
  }

  mutating func check(_ page: ModelPage) {
    guard page.stock != .failing else { return }
    var new = reading(of: page)
    if new.isInStock, let last = seen.last(where: \.isInStock), last.isRetracted,
      (last.price, last.currency, last.usesSelector) == (new.price, new.currency, new.usesSelector)
    {
      return
    }
    if let last = seen.last, !last.isRetracted, last.offer == new.offer { return }
    let standing = seen.filter { !$0.isRetracted }
    let series = standing.filter { $0.isInStock && $0.currency == new.currency }
    let observed = series.filter { !$0.isImported }
    new.isCorrection =
      new.isInStock && observed.last.map { $0.usesSelector != new.usesSelector } == true
    if new.isInStock, !new.isCorrection {
      let isDrop = observed.last.map { new.paid < $0.paid && new.costsLess(than: $0) }
      let isLow = series.map(\.price).min().map { new.price < $0 } == true && isDrop != false
      new.wasAlerted = ruleFires(onLastOf: observed + [new])
      if new.wasAlerted {
        alerts.append("price-drop \(new.paid)")
      } else if backInStock, standing.last?.isInStock == false {
        alerts.append("back-in-stock \(new.paid)")
      } else if allTimeLow, isLow {
        alerts.append("all-time-low \(new.paid)")
      }
    }
    seen.append(new)
  }

  private func reading(of page: ModelPage) -> Seen {
    Seen(
      isInStock: page.stock == .inStock,
      currency: page.currency,
      price: usesSelector ? page.selected : page.price,
      coupon: page.coupon,
      shipping: page.shipping,
      usesSelector: usesSelector
    )
  }

  /// Goes through one currency's prices from the start, every time.
  private func ruleFires(onLastOf prices: [Seen]) -> Bool {
    var baseline = 0
    /// Under the threshold, the next alert needs a price under this.
    var toBeat: Int?
    var fires = false
    func meets(_ price: Seen) -> Bool {
      switch rule {
      case .always: true
      case .percent(let percent): price.paid * 100 <= baseline * (100 - percent)
      case .target(let amount): price.paid <= amount && price.currency == "EUR"
      }
    }
    for (index, price) in prices.enumerated() {
      let previous = prices[..<index].last
      let isCorrection =
        price.isCorrection || previous.map { $0.usesSelector != price.usesSelector } == true
      guard let previous, !isCorrection else {
        if case .percent = rule, previous != nil, !meets(price),
          abs(price.paid - baseline) * 100 < baseline * 30
        {
          continue
        }
        baseline = price.paid
        if case .target = rule { fires = meets(price) && !price.isFirst && !isCorrection }
        toBeat = fires && !price.wasAlerted ? nil : price.paid
        continue
      }
      if case .always = rule {
        fires = price.paid < previous.paid && price.costsLess(than: previous)
        continue
      }
      let isReached = meets(price) && (!meets(previous) || price.paid < toBeat ?? .max)
      fires = isReached && price.costsLess(than: previous)
      if isReached { toBeat = fires && price.wasAlerted ? price.paid : nil }
    }
    return fires
  }
}
