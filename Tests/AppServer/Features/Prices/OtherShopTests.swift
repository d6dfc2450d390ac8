import API
import Foundation
import HTTPServer
import MagpieClient
import Money
import Prices
import ScraperContract
import TestStack
import TestSupport
import Testing

@Suite struct OtherShopTests {
  private static let barcode = "4006381333931"

  private func page(_ title: String, brand: String? = "Sony", gtin: String? = nil) -> Reading {
    .price("250") { ($0.title, $0.brand, $0.gtin) = (title, brand, gtin) }
  }

  @Test(
    arguments: [
      ("Cuffie SONY WH1000XM5 128 GB", "sony", nil, Findings.Match.model),
      ("Sony WH-1000XM4 128GB", "Sony", nil, nil),
      ("Sony WH-1000XM5 256GB", "Sony", nil, nil),
      ("Case for Sony WH-1000XM5 128GB", "Casely", nil, nil),
      ("Anything", "Other", barcode, .gtin),
      ("Sony WH-1000XM5 128GB", "Sony", "4006381333948", nil),
    ] as [(String, String, String?, Findings.Match?)]
  )
  func onlyTheSameItemAgrees(title: String, brand: String, gtin: String?, expected: Findings.Match?)
  {
    let wanted = WantedItem(
      gtin: "0" + Self.barcode,
      brand: "Sony",
      title: "Sony WH-1000XM5 Headphones, 128GB"
    )
    #expect(wanted.match(page(title, brand: brand, gtin: gtin)) == expected)
  }

  @Test func hitsAreReadBeforeTheyAreProposed() async throws {
    let hits = ["same", "model", "case", "down"].map {
      #"{"url": "https://\#($0).example/p", "title": "Sony"}"#
    }
    let engine = try await StandIn { request in
      guard request.path == "/search", request.query["format"] == "json" else {
        return .text("", status: 404)
      }
      return .json(
        #"{"query": "", "results": [\#(hits.joined(separator: ","))], "unresponsive_engines": []}"#
      )
    }
    try await Market.run(settings: ["MAGPIE_SEARXNG_URL": engine.url]) { market in
      let id = try await market.add(page("Sony WH-1000XM5", gtin: Self.barcode)).id
      market.shops.show(
        page("Headphones", brand: nil, gtin: Self.barcode),
        at: "https://same.example/p"
      )
      market.shops.show(page("WH-1000XM5 black"), at: "https://model.example/p")
      market.shops.show(page("Case for WH-1000XM5", brand: "Casely"), at: "https://case.example/p")
      let found = try await market.client.call(OfferRoutes.findElsewhere, id)
      #expect(
        found.listings.map { "\($0.shop) \($0.matchedBy)" } == [
          "model.example model", "same.example gtin",
        ]
      )
      #expect(found.tried == 4 && found.unread == 1)
      #expect(
        try await market.client.call(ExploreRoutes.search, ProductSearch(q: Self.barcode)).items
          .map(\.id) == [id]
      )
      let byBarcode = try await market.client.call(
        OfferRoutes.lookUp,
        CodeLookup(code: Self.barcode)
      )
      #expect(byBarcode.listings.map(\.shop) == ["same.example", "shop.example"])
      let mistyped = CodeLookup(code: "4006381333932")
      #expect(
        try await refusal { try await market.client.call(OfferRoutes.lookUp, mistyped) }?.field
          == "code"
      )

      engine.answer { _ in .text("Forbidden", status: 403) }
      #expect(
        try await market.client.call(OfferRoutes.findElsewhere, id).searchFailure?.contains(
          "search.formats"
        ) == true
      )
    }
  }

  @Test func anASINIsAddedSearchedAndFoundAbroad() async throws {
    try await Market.run { market in
      let asin = "B0ABCDEF12"
      for shop in ["de", "fr"] {
        market.shops.show(
          .price("20") { $0.sku = asin },
          at: "https://www.amazon.\(shop)/dp/\(asin)"
        )
      }
      let sibling = Reading.price("5") {
        ($0.sku, $0.url) = ("B0OTHER123", "https://www.amazon.es/dp/B0OTHER123")
      }
      market.shops.show(sibling, at: "https://www.amazon.es/dp/\(asin)")
      let product = try await market.client.call(
        ProductRoutes.add,
        AddProduct(url: " b0abcdef12 ", private: true)
      )
      #expect(product.shop == "amazon.de")
      #expect(
        try await market.client.call(ExploreRoutes.search, ProductSearch(q: asin)).items.map(\.id)
          == [product.id]
      )
      #expect(
        try await market.stack.client().call(ExploreRoutes.search, ProductSearch(q: asin)).items
          .isEmpty
      )
      let found = try await market.client.call(OfferRoutes.findElsewhere, product.id)
      #expect(found.listings.map(\.shop) == ["amazon.fr"])
      #expect(!found.searchedWeb)
    }
  }
}
