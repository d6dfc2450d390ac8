enum PantryRouteGroups {
  static let all: [RouteGroup] = [
    StockRoutes.group, ShelfRoutes.group, GroceryRoutes.group, BarcodeRoutes.group,
    ShoppingRoutes.group,
    ShoppingTripRoutes.group,
    HouseholdRoutes.group,
  ]
}
