import API
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

@Suite struct OtherTrackersTests {
  private func trackings(in market: Market) async throws -> [Tracking] {
    try await market.client.call(TrackingRoutes.list, TrackingQuery()).items.sorted {
      $0.product.url < $1.product.url
    }
  }

  @Test func keepasDesiredPriceOfANewOfferIsTheTarget() async throws {
    let file = """
      Locale,ASIN,Used: Desired Price ,Amazon: Desired Price ,Buy Box 🚚: Desired Price ,Neu: Wunschpreis,
      de,B0TEST0001,€ 5.00,"€ 1,200.00",€ 30.00,,
      de,B0TEST0002,,-,€ 30.00,,
      de,B0TEST0003,,,,"40,50 €",
      de,B0TEST0004,€ 5.00,,,,
      """
    try await Market.run { market in
      try await market.user.importing("keepa", file)
      let targets = try await trackings(in: market).map { tracking -> String? in
        guard case .target(let amount, _) = tracking.rule else { return nil }
        return amount.description
      }
      #expect(targets == ["1200", "30", "40.5", nil])
    }
  }

  @Test func keepasTableAndBareASINsAreRead() async throws {
    try await Market.run { market in
      let table = "Locale,Title,Buy Box: Current,ASIN"
      try await market.user.importing(
        "urls",
        "\(table),URL: Amazon\nde,Lamp,49.99,B0TEST0001,https://www.amazon.de/dp/B0TEST0001"
      )
      try await market.user.importing("keepa", "\(table)\nco.uk,Desk,5,B0TEST0002")
      try await market.user.importing(
        "urls",
        "B0TEST0003, b0test0004",
        ImportOptions(marketplace: "amazon.fr")
      )
      let assumed = try await market.user.importing(
        "urls",
        "B0TEST0005",
        ImportOptions(currency: Currency("USD"))
      ).rows
      #expect(assumed.first?.message?.hasSuffix("taken to be on amazon.com") == true)
      #expect(
        try await trackings(in: market).map {
          $0.product.url.dropFirst("https://www.amazon.".count)
        } == [
          "co.uk/dp/B0TEST0002", "com/dp/B0TEST0005", "de/dp/B0TEST0001", "fr/dp/B0TEST0003",
          "fr/dp/B0TEST0004",
        ]
      )
    }
  }

  @Test func searchPagesAreReported() async throws {
    let searches = [
      "www.amazon.de/s?k=lamp", "www.ebay.com/sch/i.html?_nkw=lamp",
      "shop.example/en/search?q=lamp",
      "shop.example/?s=lamp",
      "shop.example/search/lamp",
    ]
    let products = [
      "www.amazon.de/dp/B0TEST0001?keywords=lamp", "shop.example/lamp?q=lamp",
      "shop.example/s/lamp/12",
    ]
    try await Market.run { market async throws in
      let rows = try await market.user.importing(
        "urls",
        (searches + products).map { "https://\($0)\n" }.joined()
      ).rows
      #expect(
        rows.map { $0.message?.hasPrefix("This is a search") } == searches.map { _ in true }
          + products.map { _ in false }
      )
      #expect(try await trackings(in: market).count == products.count)
    }
  }

  @Test func anEditedExportChangesWhatWasEditedAndSaysSo() async throws {
    try await Market.run { market in
      let quiet = SaveTracking(rule: .always(quietDays: 7), tags: ["old"])
      for name in ["a", "b", "c"] {
        _ = try await market.track("100", at: "https://shop.example/\(name)", quiet)
      }
      let export = try await market.client.call(TrackingRoutes.export, ExportQuery(format: .csv))
        .data
      let edited = String(decoding: export, as: UTF8.self).split(separator: "\r\n").map { line in
        line.contains("/a,")
          ? line.replacing("always,,", with: "target,80,")
          : line.contains("/b,") ? line.replacing("old,false,false", with: "new,false,true") : line
      }.joined(separator: "\n")
      let rows = try await market.user.importing("urls", edited).rows.sorted { $0.label < $1.label }
      #expect(rows.map(\.outcome) == [.changed, .changed, .unchanged])
      #expect(
        rows.prefix(2).map(\.message) == [
          "alert on any drop → target 80.00 EUR", "tags: old → new; now paused",
        ]
      )
      #expect(
        try await trackings(in: market).map(\.rule) == [
          .target(money("80").amount, .euro), .always(quietDays: 7), .always(quietDays: 7),
        ]
      )
      #expect(
        try await market.user.importing("urls", edited).rows.allSatisfy { $0.outcome == .unchanged }
      )
    }
  }

  @Test func priceBuddysProductsKeepTheirTargetsAndHistory() async throws {
    let file = """
      {"data": [{"id": 1, "title": "Lamp", "status": "p", "notify_price": 80, "notify_percent": null, "tags": [{"name": "home"}],
        "urls": [{"id": 7, "url": "https://a.example/lamp"}, {"id": 8, "url": "https://b.example/lamp"}],
        "price_cache": [{"url_id": 7, "url": "https://a.example/lamp?partner=x", "currency": "EUR",
          "history": {"2025-03-02": 99.9, "2025-03-01": 99.9, "2025-03-03": 89}}]},
        {"id": 2, "title": "Desk", "paused": true, "notify_percent": "10.00",
         "price_cache": [{"url": "https://c.example/desk", "history": []}]}],
       "meta": {"current_page": 1, "last_page": 2}}
      """
    try await Market.run { market in
      #expect(
        try await market.user.importing("pricebuddy", file).rows.map(\.outcome) == [
          .added, .added, .added, .failed,
        ]
      )
      let all = try await trackings(in: market)
      #expect(
        all.map(\.rule) == [
          .target(money("80").amount, .euro), .target(money("80").amount), .percent(10),
        ]
      )
      #expect(
        all.map(\.paused) == [false, false, true] && all[0].tags == ["home"]
          && all[0].link == "https://a.example/lamp"
      )
      #expect(try await market.history(all[0].id) == ["89.00", "99.90"])
    }
  }

  @Test func changeDetectionsWatchesComeAsTheUserHadThem() async throws {
    let backup = try await zipped([
      "url-watches.json":
        #"{"watching": {"gone": {"url": "https://shop.example/gone", "processor": "restock_diff"}}}"#,
      "t/tag.json":
        #"{"title": "cheap", "overrides_watch": true, "processor_config_restock_diff": {"price_change_min": 80.0}}"#,
      "a/watch.json":
        #"{"url": "https://shop.example/a", "processor": "restock_diff", "tags": ["t"], "restock": {"currency": "EUR"}}"#,
      "a/restock_diff.json": #"{"restock_diff": {"price_change_min": 5}}"#,
      "b/watch.json":
        #"{"url": "https://shop.example/b", "processor": "restock_diff", "notification_muted": true, "restock_settings": {"price_change_min": 5}}"#,
      "c/watch.json":
        #"{"url": "https://shop.example/c", "processor": "text_json_diff", "include_filters": ["span.now"]}"#,
      "c/history.txt": "\u{feff}1700000000;x.txt\r\n1700100000;y.txt\r\n",
      "c/x.txt": "1.299,00 €\r\n",
      "c/y.txt": "  999,00 €",
      "d/watch.json": #"{"url": "https://shop.example/d", "include_filters": ["h1"]}"#,
    ])
    try await Market.run { market in
      let rows = try await market.user.importing("changedetection", backup).rows
      try #require(rows.map(\.outcome) == [.added, .added, .added, .failed])
      let all = try await trackings(in: market)
      #expect(
        all.map(\.rule) == [.target(money("80").amount, .euro), .never, .always()]
          && !all[1].backInStock
      )
      #expect(try await market.history(all[2].id) == ["999.00", "1299.00"])
      let export = try await market.client.call(AccountRoutes.export).data
      #expect(String(decoding: export, as: UTF8.self).contains(#""selector":"span.now""#))
    }
  }
}
