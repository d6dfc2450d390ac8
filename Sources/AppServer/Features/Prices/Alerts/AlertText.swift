import API
import Accounts
import Foundation
import Localization
import Money
import Runtime
import Service

/// The words of one notification about a price. The first cause gives the title, and each adds its
/// sentence.
struct AlertText {
  let causes: [AlertCause]
  let product: String
  let shop: String
  let move: PriceMove
  let past: PastPrices

  static func short(_ title: String) -> String {
    title.clipped(toCharacters: 80)
  }

  var title: LocalizedText {
    let name = Self.short(product)
    return switch causes.first {
    case .tracking(.restock): LocalizedText("Back in stock: {name}", ["name": name])
    case .tracking(.low): LocalizedText("All-time low: {name}", ["name": name])
    case .tracking(.rise): LocalizedText("Price rise: {name}", ["name": name])
    case .tracking(.unsure): LocalizedText("Is this the price? {name}", ["name": name])
    case .rule(let rule, _) where !move.isDrop && !rule.isAnyDrop:
      LocalizedText("Target reached: {name}", ["name": name])
    case .rule, .tracking, nil: LocalizedText("Price drop: {name}", ["name": name])
    case .purchase: LocalizedText("Cheaper than you paid: {name}", ["name": name])
    case .comparison(let comparison, let shop, _, _, _):
      LocalizedText("Cheapest at {shop}: {name}", ["shop": shop, "name": Self.short(comparison)])
    }
  }

  var body: LocalizedText {
    var sentences = causes.enumerated().map { index, cause in
      sentence(for: cause, isFirst: index == 0)
    }
    guard !move.span.isUnsure else { return LocalizedText(joining: sentences) }
    if move.paid != move.price {
      sentences.append(
        LocalizedText(
          "Clip the coupon on the page: without it the price is {price}.",
          ["price": move.price]
        )
      )
    }
    if let country = move.series.destination {
      sentences.append(
        LocalizedText(
          "This is the price for delivery to another country ({country}).",
          ["country": country]
        )
      )
    }
    sentences.append(Self.place(shop, meeting: causes.first, at: move.paid))
    let verdict = Verdict(judging: past)
    if causes.contains(where: { $0.reason != .purchase }), verdict.kind != .tooShort {
      sentences.append(verdict.wording)
    }
    return LocalizedText(joining: sentences)
  }

  private func sentence(for cause: AlertCause, isFirst: Bool) -> LocalizedText {
    switch cause {
    case .tracking(.unsure):
      return LocalizedText(
        """
        The page at {shop} may now ask {price}, but Magpie is not sure that it read it right. \
        Have a look, and confirm or correct it.
        """,
        ["shop": shop, "price": move.paid]
      )
    case .rule, .tracking:
      let isNews = move.isRestock && cause.reason != .restock
      let restock = isNews ? LocalizedText("Back in stock.") : nil
      return LocalizedText(joining: [restock, Self.now(move.paid, after: move.paidChange)])
    case .purchase(let paid, let lastDay):
      let saving = Money(paid.amount - move.cost.paid, paid.currency)
      let difference =
        isFirst
        ? LocalizedText(
          "Now {price}, {saving} less than you paid.",
          ["price": move.paid, "saving": saving]
        ) : LocalizedText("That is {saving} less than you paid.", ["saving": saving])
      let deadline = LocalizedText("You can return it until {day}.", ["day": lastDay])
      return LocalizedText(joining: [difference, deadline])
    case .comparison(_, _, let total, let previous, let unit) where isFirst:
      let change = PriceChange(from: previous, to: total, at: move.span.firstSeen)
      let included = LocalizedText("Shipping and coupon included.")
      return LocalizedText(joining: [Self.now(total, per: unit, after: change), included])
    case .comparison(let name, _, let total, _, let unit):
      return LocalizedText(
        "It is the cheapest in your comparison “{name}”, at {price} in all.",
        ["name": Self.short(name), "price": total.text(per: unit)]
      )
    }
  }

  /// Names the shop, and the rule if `cause` is one.
  static func place(_ shop: String, meeting cause: AlertCause?, at price: Money) -> LocalizedText {
    switch cause {
    case .rule(.target(let amount, _), _):
      let target = Money(amount, price.currency)
      return price.amount < amount
        ? LocalizedText(
          "At {shop}, under your target of {target}.",
          ["shop": shop, "target": target]
        )
        : LocalizedText("At {shop}, on your target of {target}.", ["shop": shop, "target": target])
    case .rule(.percent(let percent), let baseline?):
      let share = LocalizedText(decimal: Amount(String(percent))?.description ?? "")
      return LocalizedText(
        "At {shop}, meeting your rule of {percent}% under {price}.",
        ["shop": shop, "percent": share, "price": baseline]
      )
    case .rule(.always, _):
      return LocalizedText("At {shop}, where you watch for any drop.", ["shop": shop])
    default:
      return LocalizedText("At {shop}.", ["shop": shop])
    }
  }

  static func now(
    _ price: Money,
    per unit: UnitCost.Unit? = nil,
    after change: PriceChange?
  ) -> LocalizedText {
    let new = price.text(per: unit)
    guard let change, change.direction != .unchanged else {
      return LocalizedText("Now {price}.", ["price": new])
    }
    let old = change.from.text(per: unit)
    let percent = Int(abs(change.percent).rounded())
    guard percent != 0 else {
      return LocalizedText("Now {price}, was {old}.", ["price": new, "old": old])
    }
    let sign = change.direction == .down ? "−" : "+"
    return LocalizedText(
      "Now {price}, was {old} ({percent}%).",
      ["price": new, "old": old, "percent": "\(sign)\(percent)"]
    )
  }
}

extension Money {
  fileprivate func text(per unit: UnitCost.Unit?) -> LocalizedText {
    switch unit {
    case .kilogram: LocalizedText("{price}/kg", ["price": self])
    case .litre: LocalizedText("{price}/l", ["price": self])
    case .piece: LocalizedText("{price}/piece", ["price": self])
    case .unknown, nil: LocalizedText(verbatim: self)
    }
  }
}

extension AlertRule {
  fileprivate var isAnyDrop: Bool { if case .always = self { true } else { false } }
}
