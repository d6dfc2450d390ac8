import API
import Accounts
import Database
import Localization
import Today

/// What expires soon, and what is low and has a price at a shop.
struct PantryToday: TodaySource {
  let households: PantryHouseholds
  let deals: GroceryDeals

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    let expiring = try await households.read(for: user.id) { household in
      try await household.items(
        where: "NOT muted AND expires_on <= \(today.advanced(by: household.warningDays))"
      )
    }
    let toBuy = try await deals.deals(for: user.id).map { deal in
      TodayItem(
        id: "low-\(deal.product.id)",
        kind: .buyNow,
        title: deal.title.text(in: user.locale),
        detail: deal.offer.text(in: user.locale),
        path: "/pantry/list",
        action: TodayAction(
          title: LocalizedText.toTheShop.text(in: user.locale),
          link: deal.listing.url
        )
      )
    }
    return try expiring.map { try row(for: $0, in: user.locale, on: today) } + toBuy
  }

  private func row(for item: ItemRecord, in locale: UserLocale, on today: Day) throws -> TodayItem {
    let hasExpired = item.expiry.hasExpired(on: today)
    let quantity = LocalizedText(joining: [
      LocalizedText(decimal: item.quantity.quantityText), item.unit,
    ])
    let isSingle = item.unit == nil && item.quantity.quantityText == "1"
    let left = LocalizedText("{quantity} left", ["quantity": quantity])
    let isOneOfMany = !hasExpired && item.unit == nil && item.quantity > 1
    let title =
      if hasExpired {
        LocalizedText("Throw away")
      } else if isOneOfMany {
        LocalizedText("Use one")
      } else {
        LocalizedText("Use up")
      }
    let use = hasExpired ? NewStockUse(kind: .discarded, quantity: item.quantity) : NewStockUse()
    return TodayItem(
      id: "eat-\(item.id)",
      kind: .eat,
      title: item.name,
      detail: isSingle ? nil : left.text(in: locale),
      date: item.expiry.expiresOn,
      path: "/pantry/items/\(item.id)",
      action: TodayAction(
        title: title.text(in: locale),
        request: try APIRequest(StockRoutes.use, item.id, use),
        undo: APIRequest(onReply: StockRoutes.undo)
      )
    )
  }
}
