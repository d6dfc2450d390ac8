extension LocalizedText {
  /// The action on a row of Today that opens a product's page.
  public static let toTheShop = LocalizedText("To the shop")
}
