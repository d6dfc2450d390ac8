public enum ProductRoutes {
  public static let add = Route<Empty, AddProduct, Product>(
    "addProduct",
    .post,
    "/products",
    access: .visitor,
    status: 201,
    alsoAnswers: 200,
    summary: "Add a product by its link; 200 if it is already known, 422 if the page is no product"
  )
  public static let get = Route<Product.ID, Empty, Product>(
    "getProduct",
    .get,
    "/products/{id}",
    access: .visitor,
    summary: "One product"
  )
  public static let prices = Route<Product.ID, HistoryQuery, Page<PriceEntry>>(
    "listPrices",
    .get,
    "/products/{id}/prices",
    access: .visitor,
    summary: "Each change of price, newest first"
  )
  public static let chart = Route<Product.ID, ChartQuery, PriceChart>(
    "getPriceChart",
    .get,
    "/products/{id}/chart",
    access: .visitor,
    summary: "The history as a chart series"
  )
  public static let verdict = Route<Product.ID, VerdictQuery, Verdict>(
    "getVerdict",
    .get,
    "/products/{id}/verdict",
    access: .visitor,
    summary: "How good the current price is"
  )
  public static let previewRule = Route<Product.ID, PreviewRule, RulePreview>(
    "previewRule",
    .post,
    "/products/{id}/rule-preview",
    access: .visitor,
    summary: "When a rule would have fired in the past year, under the tracking's saved conditions"
  )
  public static let nameCurrency = Route<Product.ID, NameCurrency, Product>(
    "nameCurrency",
    .put,
    "/products/{id}/currency",
    access: .user,
    summary: "Name the currency that the page does not tell"
  )
  public static let matches = Route<Product.ID, Empty, Page<Product>>(
    "listMatches",
    .get,
    "/products/{id}/matches",
    access: .visitor,
    summary: "The same item in other shops, by GTIN or ASIN"
  )
  public static let remove = Route<Product.ID, Empty, Empty>(
    "removeProduct",
    .delete,
    "/admin/products/{id}",
    access: .admin,
    summary: "Remove a product for everyone, with its history and pictures"
  )

  static let group = RouteGroup(
    "Products",
    feature: .prices,
    [add, get, prices, chart, verdict, previewRule, nameCurrency, matches, remove]
  )
}

enum PriceRoutes {
  static let groups = [
    ProductRoutes.group, TrackingRoutes.group, ExploreRoutes.group, CommentRoutes.group,
    CorrectionRoutes.group,
    ComparisonRoutes.group, PurchaseRoutes.group, CheckRoutes.group, PageRoutes.group,
    OfferRoutes.group,
    ListRoutes.group,
  ]
}
