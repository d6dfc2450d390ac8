import API
import Foundation
import HTTPClient
import MagpieClient
import Money
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct MainJobTests {
  @Test func aTrackedPriceFallsAndOneAlertArrives() async throws {
    let (relay, asin) = (try await Relay(), "B000000001")
    let url = "https://www.amazon.it/dp/\(asin)"
    try await Deployment.run(settings: relay.settings) { magpie in
      relay.serve(url) { .amazonPage(asin: asin, price: "87,11") }
      let user = try await magpie.signUp()
      let product = try await user.client.call(
        ProductRoutes.add,
        AddProduct(url: "amazon.it/Bollitore/dp/\(asin)?ref=x")
      )
      #expect(
        product.url == url && product.title == "Bollitore" && product.price == Money("87.11 EUR")
      )
      try await user.client.call(
        TrackingRoutes.save,
        product.id,
        SaveTracking(rule: .target(try #require(Amount("80"))))
      )
      #expect(try await magpie.command("update-prices").text.hasPrefix("Checked 0 products"))

      let unreadable: [(ServedResponse, Product.Status)] = [
        (.amazonCaptcha, .blocked), (.html("Service Unavailable", status: 503), .error),
        (.amazonPage(asin: asin, price: nil), .outOfStock),
      ]
      for (page, status) in unreadable {
        relay.serve(url) { page }
        #expect(try await magpie.command("update-prices", "--all").exit == .code(0))
        #expect(
          try await [status, .blocked].contains(
            user.client.call(ProductRoutes.get, product.id).status
          )
        )
      }
      #expect(try await user.inbox().isEmpty)

      relay.serve(url) { .amazonPage(asin: asin, price: "79,90") }
      #expect(
        try await magpie.command("update-prices", "--all").text.contains(
          "1 down, 0 up, 0 unchanged, 0 unavailable, 0 blocked, 0 failed. 1 alert raised."
        )
      )
      try await magpie.command("update-prices", "--all")
      #expect(try await user.inbox().map(\.kind) == ["price-drop"])
      #expect(
        try await user.client.items(ProductRoutes.prices, product.id, HistoryQuery()).all().map(
          \.price.amountText
        ) == [
          "79.90", "87.11",
        ]
      )
    }
  }

  @Test func theGatewayOutlivesTheServer() async throws {
    try await Deployment.run { magpie in
      let user = try await magpie.signUp()
      await magpie.killServer()
      for path in ["/healthz", "/api/v1/trackings"] {
        let reply = try await magpie.send("GET", path, token: user.token)
        #expect(reply.status == 503 && reply.retryAfter == 1)
      }
      try await magpie.startServer()
      #expect(try await user.inbox().isEmpty)
      for process in await [magpie.gateway, magpie.server] {
        process?.signal(SIGTERM)
        #expect(await process?.wait() == .code(0))
      }
    }
  }

  @Test func aSlowShopLeavesTheProductPendingUntilItAnswers() async throws {
    let (relay, url) = (try await Relay(), "https://slow.example/blue-kettle")
    try await Deployment.run(
      settings: relay.settings.merging(["MAGPIE_SCHEDULER": "internal"]) { $1 }
    ) { magpie in
      relay.serve(url) {
        try await waitUntil("the page is asked for again") { relay.fetched.count > 1 }
        return .shopPage(price: "20.00")
      }
      let product = try await magpie.client().call(ProductRoutes.add, AddProduct(url: url))
      #expect(product.status == .pending && product.title.lowercased() == "blue kettle")
      try await waitUntil("it has a price") {
        try await magpie.client().call(ProductRoutes.get, product.id).price == Money("20 EUR")
      }
    }
  }

  @Test func aPrivateAddressIsRefusedByName() async throws {
    let shop = try await StandIn { _ in .shopPage(price: "1.00") }
    try await Deployment.run(settings: ["MAGPIE_FETCH_RELAY": "", "MAGPIE_ALLOW_NETWORKS": ""]) {
      magpie in
      let problem = try await refusal {
        try await magpie.client().call(ProductRoutes.add, AddProduct(url: shop.url + "/kettle"))
      }
      #expect(
        problem?.status == 422 && problem?.detail.contains("MAGPIE_ALLOW_NETWORKS") == true
          && shop.requests.isEmpty
      )
    }
  }
}
