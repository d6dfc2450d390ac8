import API
import Money
import Service

/// What some of an item cost, from which the cost of any part of it follows.
struct PricePaid: Codable, Sendable {
  let paid: Money
  let amount: PantryQuantity

  init(_ paid: Money, for item: ItemRecord) throws {
    self.paid = try paid.checkedPositive("price")
    amount = PantryQuantity(item.quantity, item.unit)
  }

  func cost(of part: PantryQuantity) -> Money? { exactCost(of: part)?.roundedUnlessTiny }

  func exactCost(of part: PantryQuantity) -> Money? {
    guard let quantity = part.in(amount.unit) else { return nil }
    let share = quantity / amount.quantity
    guard let billionths = Int64(exactly: (share * 1e9).rounded()),
      let cost = paid.amount.scaled(by: billionths, over: 1_000_000_000)
    else { return nil }
    return Money(cost, paid.currency)
  }
}
