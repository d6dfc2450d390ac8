import API
import Foundation
import MagpieClient
import Money
import Runtime
import ScraperContract
import TestStack
import TestSupport
import Testing

@Suite struct TrackingImportTests {
  @Test func aDryRunChangesNothingAndARepeatAddsNothing() async throws {
    try await Market.run { market in
      let file =
        "My list\n\nLink;Target Price;Tags\nhttps://shop.example/a;1.299,00 €;\"gifts; home\"\n;;\nnot a link;5;\nshop.example/b;10%;\n"
      let trial = try await market.user.importing("urls", file, ImportOptions(dryRun: true))
      #expect(
        trial.rows.map(\.outcome) == [.added, .failed, .added] && trial.rows[1].place == "line 6"
      )
      #expect(try await market.client.call(TrackingRoutes.list, TrackingQuery()).items.isEmpty)
      try await market.client.call(ImportRoutes.confirm, trial.id)
      try await market.stack.settle()
      let trackings = try await market.client.call(TrackingRoutes.list, TrackingQuery()).items
      #expect(
        trackings.map(\.rule) == [.percent(10), .target(money("1299").amount, .euro)]
          && trackings[1].tags == ["gifts", "home"]
      )
      #expect(trackings.allSatisfy { $0.product.status == .pending && $0.product.isListed })
      #expect(
        try await market.user.importing("urls", file).rows.map(\.outcome) == [
          .unchanged, .failed, .unchanged,
        ]
      )
      #expect(
        try await refusal {
          try await market.stack.signUp().client.call(ImportRoutes.get, trial.id)
        }?.status == 404
      )
    }
  }

  @Test func plainLinesNeverLoseATarget() async throws {
    try await Market.run { market async throws in
      let file =
        "# saved links\r\nhttps://shop.example/a\r\nhttps://shop.example/b,80.00\r\nLook at this https://shop.example/c\r\n"
      #expect(
        try await market.user.importing("urls", file).rows.map(\.outcome) == [
          .added, .failed, .added,
        ]
      )
    }
  }

  @Test func keepaHistoryIsSeenByItsImporterAlone() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("30"), at: "https://www.amazon.de/dp/B000000001").id
      let file =
        #"{"products": [{"asin": "B000000001", "domainId": 3, "lastUpdate": 7100000, "csv": [[7000000, -1], [7000000, 2599, 7010000, -1, 7020000, 1999]]}, {"asin": "B000000002", "domainId": 99}]}"#
      #expect(
        try await market.user.importing("keepa", file).rows.map(\.outcome) == [.added, .failed]
      )
      #expect(try await market.user.importing("keepa", file).rows.first?.outcome == .unchanged)
      let entries = try await market.client.call(ProductRoutes.prices, id, HistoryQuery()).items
      #expect(
        entries.map(\.price.amountText) == ["30.00", "19.99", "25.99"]
          && entries.map(\.origin) == [.check, .imported, .imported]
      )
      #expect(entries[2].observedAt == Date(rfc3339: "2024-04-23T02:40:00Z"))
      #expect(try await market.product(id).lowest == money("19.99"))
      #expect(try await market.history(id, as: market.stack.client()) == ["30.00"])
      #expect(
        try await market.client.call(ExploreRoutes.ranking, .range, CategoryFilter()).items.isEmpty
      )
    }
  }

  @Test(arguments: [true, false])
  func readsAChangeDetectionBackup(isLegacy: Bool) async throws {
    let watch =
      #"{"url": "https://shop.example/a", "processor": "restock_diff", "tags": ["t"], "last_checked": 1700300000, "restock": {"in_stock": true, "price": 99.5, "currency": "EUR"}}"#
    let text = #"{"url": "https://news.example/", "processor": "text_json_diff"}"#
    let settings =
      isLegacy
      ? [
        "url-watches.json":
          #"{"watching": {"w": \#(watch), "x": \#(text)}, "settings": {"application": {"tags": {"t": {"title": "home"}}}}}"#
      ]
      : ["w/watch.json": watch, "x/watch.json": text, "t/tag.json": #"{"title": "home"}"#]
    let history = [
      isLegacy ? "w/history.txt" : "w/history-restock_diff.txt":
        "1700000000,/datastore/w/a.txt\n1700100000,b.txt\n1700200000,c.txt\n",
      "w/a.txt": "In Stock: True - Price: 129.9", "w/b.txt": "In Stock: False - Price: 50",
      "w/c.txt": "In Stock: True - Price: 99.5",
    ]
    let backup = try await zipped(settings.merging(history) { $1 })
    try await Market.run { market in
      #expect(
        try await market.user.importing("changedetection", backup).rows.map(\.outcome) == [
          .failed, .added,
        ]
      )
      let tracking = try await market.client.call(TrackingRoutes.list, TrackingQuery()).items[0]
      #expect(tracking.tags == ["home"])
      #expect(tracking.product.price == nil)
      #expect(try await market.history(tracking.id) == ["99.50", "129.90"])
    }
  }

  @Test func followsAWishListsPages() async throws {
    try await Market.run { market async throws in
      let list = "https://www.amazon.de/hz/wishlist/ls/EXAMPLE"
      func item(_ number: Int) -> WishListPage.Item {
        .init(
          url: "https://www.amazon.de/dp/B00000000\(number)",
          title: "Wish \(number)",
          price: nil
        )
      }
      market.shops.wishLists.withLock {
        $0 = [
          list: WishListPage(status: .ok, items: [item(1), item(2)], next: list + "?more"),
          list + "?more": WishListPage(status: .ok, items: [item(3)]),
        ]
      }
      #expect(
        try await market.user.importing("amazon-wishlist", list, ImportOptions(private: true)).rows
          .map(\.label) == [
            "Wish 1", "Wish 2", "Wish 3",
          ]
      )
      #expect(
        try await market.client.call(TrackingRoutes.list, TrackingQuery()).items.allSatisfy {
          $0.private && !$0.product.isListed
        }
      )
      #expect(
        try await market.user.importing("amazon-wishlist", list + "GONE").rows.map(\.outcome) == [
          .failed
        ]
      )
    }
  }

  @Test(arguments: [(ExportQuery.Format.csv, "urls"), (.json, "magpie")])
  func anExportImportsAgain(format: ExportQuery.Format, kind: String) async throws {
    try await Market.run { market in
      let id = try await market.add(.price("1.250 KWD") { $0.title = "=cmd()|\"x\"" }).id
      let saved = try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(rule: target("1.125"), tags: ["+a", "b"])
      )
      let file = try await market.client.call(TrackingRoutes.export, ExportQuery(format: format))
        .data
      #expect(format != .csv || String(decoding: file, as: UTF8.self).contains(#""'=cmd()|""x""""#))
      let other = try await market.stack.signUp()
      try await other.importing(kind, file)
      let copy = try await other.client.call(TrackingRoutes.get, id)
      #expect(copy.rule == saved.rule && copy.tags == saved.tags)
    }
  }

  @Test func anAccountMovesWithItsPricesAndLeavesItsCommentsBehind() async throws {
    try await Market.run { old in
      let id = try await old.track("100", SaveTracking(rule: .percent(5)))
      let secret = try await old.track(
        "50",
        at: "https://shop.example/gift",
        SaveTracking(private: true)
      )
      try await old.play(.price("90"))
      try await old.client.call(CommentRoutes.post, id, CommentText(text: "Good"))
      try await old.client.call(ComparisonRoutes.create, NewComparison(productIds: [id, secret]))
      try await old.client.call(
        PurchaseRoutes.create,
        NewPurchase(productId: id, returnUntil: Day(old.stack.clock.now, in: .gmt))
      )
      let file = try await old.client.call(AccountRoutes.export).data
      try await Market.run { new in
        new.stack.clock.advance(days: 1)
        for _ in 1...2 {
          try await new.client.call(AccountRoutes.import, Upload(file, options: Empty()))
        }
        let trackings = try await new.client.call(TrackingRoutes.list, TrackingQuery()).items
        #expect(trackings.map(\.private) == [true, false])
        #expect(try await new.history(trackings[1].id) == ["90.00", "100.00"])
        #expect(try await new.client.call(PurchaseRoutes.list, ProductFilter()).items.count == 1)
        #expect(
          try await new.client.call(ComparisonRoutes.list, ProductFilter()).items.map(
            \.offers.count
          ) == [2]
        )
      }
      try await old.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      let visitor = old.stack.client()
      #expect(try await visitor.call(ProductRoutes.get, id).trackers == 0)
      #expect(try await visitor.call(CommentRoutes.list, id).items.map(\.username) == [nil])
    }
  }
}
