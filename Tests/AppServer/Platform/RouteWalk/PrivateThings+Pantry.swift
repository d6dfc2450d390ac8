import API
import MagpieClient
import Money
import TestStack

extension PrivateThings {
  static let pantry = PrivateThings(
    shared: ["/pantry/barcodes"],
    bodies: [
      "renamePantryCategory": #"{"name": "Treats"}"#,
      "setPantryProductListings": #"{"productIds": []}"#,
    ],
    conflicting: ["deletePantryProduct", "removeHouseholdMember"]
  ) { _, owner in
    let client = owner.client
    let item = try await client.call(StockRoutes.add, NewPantryItem(name: "Rice", quantity: 9))
    return try await [
      "/pantry/items": item.id, "/pantry/products": item.productId, "/pantry/members": owner.id,
      "/pantry/uses": client.call(StockRoutes.use, item.id, NewStockUse()).id,
      "/pantry/pantries": client.call(ShelfRoutes.addPantry, NewPantry(name: "Cellar")).id,
      "/pantry/categories": client.call(ShelfRoutes.addCategory, PantryCategoryName(name: "Sweets"))
        .id,
      "/pantry/list": client.call(ShoppingRoutes.add, NewShoppingEntry(name: "Tea")).id,
      "/pantry/trips": client.call(
        ShoppingTripRoutes.finish,
        NewShoppingTrip(total: required(Money("5 EUR")))
      ).id,
      "/pantry/invitations": client.call(HouseholdRoutes.invite).id,
    ]
  }
}
