import API

/// The e-mails about one payment: its confirmation, its bill, the bank's alert and its parcels.
struct Purchase {
  /// Less than a week, which is the shortest time between two renewals.
  private static let daysOfOneOrder = 6
  /// Less than a month, for the same reason.
  private static let daysToPayOrShip = 25
  private static let mostCompared = 200

  private var receipts: [Receipt]
  private let payeeWords: [String]

  /// Each payment once, in order of date.
  static func payments(in receipts: [Receipt]) -> [Payment] {
    var purchases: [Purchase] = []
    for receipt in receipts.sorted(by: { $0.payment.charge.date < $1.payment.charge.date }) {
      let new = Purchase(
        receipts: [receipt],
        payeeWords: Merchant.words(in: receipt.payment.charge.text)
      )
      let recent = purchases.indices.suffix(mostCompared)
      if let index = recent.last(where: { purchases[$0].isRepeated(by: new) }) {
        purchases[index].add(receipt)
      } else {
        purchases.append(new)
      }
    }
    return purchases.map(\.payment)
  }

  /// The seller knows best, and a parcel may hold only a part of the order.
  private var payment: Payment {
    (receipts.min { $0.kind < $1.kind } ?? receipts[0]).payment
  }

  /// A later e-mail of one kind corrects the earlier, as when a tip is added.
  private mutating func add(_ receipt: Receipt) {
    receipts.removeAll { $0.kind == receipt.kind }
    receipts.append(receipt)
  }

  private func isRepeated(by later: Purchase) -> Bool {
    let new = later.receipts[0]
    let charge = payment.charge
    let days = charge.date.distance(to: new.payment.charge.date)
    guard days <= Self.daysToPayOrShip, hasPayee(of: later) else { return false }
    let isNewKind = !receipts.contains { $0.kind == new.kind }
    let isSameCost = charge.cost == new.payment.charge.cost
    if let number = new.orderNumber, let own = receipts.compactMap(\.orderNumber).first {
      guard number == own else { return false }
      let isOnlyShipped = receipts.allSatisfy { $0.kind == .shipment }
      if new.kind == .shipment { return isSameCost || !isOnlyShipped }
      return isNewKind || days <= Self.daysOfOneOrder
    }
    guard isSameCost else { return false }
    guard isNewKind else { return days == 0 }
    let awaitsPayment = receipts.allSatisfy { $0.kind == .bill }
    return awaitsPayment || new.kind == .shipment || days <= Self.daysOfOneOrder
  }

  /// A bank writes "MAPLE*NEWS" for "The Maple News".
  private func hasPayee(of other: Purchase) -> Bool {
    payeeWords.first.map(other.payeeWords.contains) ?? other.payeeWords.isEmpty
      || other.payeeWords.first.map(payeeWords.contains) ?? false
  }
}
