import API
import Foundation
import MagpieClient
import Money
import TestStack

extension PrivateThings {
  static let prices = PrivateThings(
    shared: ["/rankings", "/feeds/top"],
    bodies: [
      "typePrice": #"{"price": {"amount": "1", "currency": "EUR"}}"#,
      "previewRule": #"{"rule": {"kind": "always"}}"#, "nameCurrency": #"{"currency": "EUR"}"#,
      "postComment": #"{"text": "Good"}"#, "editComment": #"{"text": "Good"}"#,
      "confirmPrice": #"{"amount": "1"}"#,
    ],
    conflicting: [
      "postComment", "reportPrice", "confirmPrice", "restorePrice", "reserveGift", "releaseGift",
      "retractOffer",
      "restoreOffer",
    ]
  ) { stack, owner in
    let client = owner.client
    var page = SuppliedPage(
      url: "https://own.example/cup",
      html: "<h1>Cup</h1><b>€4.00</b>",
      selector: "b"
    )
    page.atShop = true
    try await client.call(PageRoutes.supply, page)
    let file = try await owner.importing(
      "urls",
      "url,private\nhttps://shop.example/listed,no\nhttps://shop.example/gift,yes"
    )
    let products = try await client.call(TrackingRoutes.list, TrackingQuery()).items.map(\.id)
    let bought = NewPurchase(
      productId: products[0],
      returnUntil: Day(stack.clock.now, in: .gmt),
      paid: Money("5 EUR")
    )
    let change = BulkChange(productIds: products, changes: SaveTracking(tags: ["home"]))
    return try await [
      "/lists": client.call(ListRoutes.create, SaveProductList(name: "Wishes")).id,
      "/tracking-changes": required(client.call(TrackingRoutes.changeMany, change).undoId),
      "/products": products[0], "/trackings": products[0], "/feeds/products": products[0],
      "/imports": file.id,
      "/comments": client.call(CommentRoutes.post, products[1], CommentText(text: "Good")).id,
      "/comparisons": client.call(ComparisonRoutes.create, NewComparison(productIds: products)).id,
      "/prices/shop-selectors": "own.example",
      "/purchases": client.call(PurchaseRoutes.create, bought).id,
    ]
  }
}
