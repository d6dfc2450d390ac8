import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

/// What one user does to a product changes nothing for another.
@Suite struct IndependenceTests {
  @Test(arguments: [true, false], [true, false])
  func aSelectorBelongsToItsOwner(isPrivate: Bool, comesFirst: Bool) async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      market.shops.show(.price("500"), at: Market.kettle)
      market.shops.show(.price("4.90"), at: Market.kettle, selector: "#ship")
      if !comesFirst { try await market.track("500", as: other) }
      let id = try await market.client.call(
        ProductRoutes.add,
        AddProduct(url: Market.kettle, private: isPrivate, selector: "#ship")
      ).id
      try await market.track("500", as: other)
      let fetches = market.shops.requests.count
      try await market.update()
      #expect(market.shops.requests.count == fetches + 1)
      let (own, theirs) = (
        try await market.product(id), try await other.client.call(ProductRoutes.get, id)
      )
      #expect(own.price == money("4.90") && own.selector == "#ship")
      #expect(
        theirs.price == money("500") && theirs.lowest == money("500") && theirs.selector == nil
      )
      #expect(try await other.inbox().isEmpty)
    }
  }

  @Test func renderingIsAskedForItsOwnerAlone() async throws {
    try await Market.run { market in
      try await market.track("100", as: market.stack.signUp())
      try await market.client.call(
        ProductRoutes.add,
        AddProduct(url: Market.kettle, private: true, render: true)
      )
      try await market.update()
      #expect(market.shops.requests.suffix(2).map(\.render) == [nil, true])
    }
  }

  @Test func retractingAnImportedPriceLeavesComparisonsAlone() async throws {
    try await Market.run { market in
      let ids = try await [
        market.add(.price("100")).id, market.add(.price("120"), at: "https://other.example/k").id,
      ]
      try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: ids, rule: .percent(10))
      )
      try await market.play(.price("95"))
      let importer = try await market.stack.signUp()
      try await market.importPast(["0.004", "50"], as: importer)
      let imported = try #require(try await market.entries(ids[0], as: importer).last)
      let report = try await importer.client.call(
        CorrectionRoutes.report,
        ids[0],
        ReportPrice(wrongPrices: [imported.id])
      )
      #expect(report.status == .applied)
      try await market.stack.settle()
      try await market.play(.price("90"))
      #expect(try await market.alertKinds() == ["price-drop"])
      #expect(try await market.history(ids[0]) == ["90.00", "95.00", "100.00"])
    }
  }

  @Test func aNewAccountRetractsOnlyForItselfUntilTheAdministratorAgrees() async throws {
    try await Market.run { market in
      let (admin, visitor) = (try await market.stack.signUpAdmin(), market.stack.client())
      let id = try await visitor.call(ProductRoutes.add, AddProduct(url: Market.kettle)).id
      try await market.play(.price("100"), .price("90"), .price("95"))
      try await market.add(.price("95"))
      let all = try await market.entries(id).map(\.id)
      let report = try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(wrongPrices: all)
      )
      #expect(try await market.history(id) == [])
      #expect(try await market.history(id, as: visitor) == ["95.00", "90.00", "100.00"])
      #expect(
        try await visitor.call(ExploreRoutes.ranking, .range, CategoryFilter()).items.count == 1
      )

      try await market.client.call(CorrectionRoutes.restore, PathPair(id, all[2]), ScopeQuery())
      try await admin.client.call(
        CorrectionRoutes.decide,
        report.id,
        CorrectionDecision(approve: true)
      )
      #expect(try await market.history(id, as: visitor) == ["100.00"])
    }
  }

  @Test(arguments: [true, false])
  func anImportedNameStaysItsGivers(isPrivate: Bool) async throws {
    try await Market.run { market in
      market.shops.show(.status(.blocked), at: Market.kettle)
      try await market.importPast(["10"], title: "Surprise for the wedding", private: isPrivate)
      try await market.update()
      let other = try await market.stack.signUp()
      let theirs = try await market.add(.status(.blocked), as: other)
      #expect(try await market.product(theirs.id).title == "Surprise for the wedding")
      #expect(theirs.title.lowercased() == "kettle" && theirs.lowest == nil)
      let visitor = market.stack.client()
      #expect(
        try await visitor.call(ExploreRoutes.search, ProductSearch(q: "wedding")).items.isEmpty
      )
      #expect(
        try await visitor.call(ExploreRoutes.search, ProductSearch(q: "kettle")).items.map(\.id)
          == [theirs.id]
      )
    }
  }

  @Test func aNamedCurrencyStaysItsGivers() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.add(.price("100") { $0.price?.currency = nil }).id
      try await market.client.call(
        ProductRoutes.nameCurrency,
        id,
        NameCurrency(currency: money("1 JPY").currency)
      )
      #expect(try await other.client.call(ProductRoutes.get, id).price == nil)
      #expect(
        try await other.client.call(ProductRoutes.nameCurrency, id, NameCurrency(currency: .euro))
          .price == money("100")
      )
      #expect(try await market.product(id).price == money("100 JPY"))
    }
  }

  @Test(arguments: [true, false], [Reading.status(.blocked), .price("80")])
  func addingWhatAnotherTracksPrivatelyLooksLikeAFirstAdd(
    isPrivate: Bool,
    page: Reading
  ) async throws {
    try await Market.run { market in
      let (known, fresh) = ("https://one.example/gift", "https://two.example/gift")
      market.shops.show(.price("5"), at: known, selector: "#mine")
      market.shops.show(.price("100") { ($0.title, $0.brand) = ("Ring", "Secret") }, at: known)
      let id = try await market.client.call(
        ProductRoutes.add,
        AddProduct(url: known, private: true, selector: "#mine")
      )
      .id
      try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(intervalMinutes: .value(30))
      )
      try await market.play(.status(.error), .status(.error), at: known)

      let other = try await market.stack.signUp()
      func looks(at url: String) async throws -> [String] {
        market.shops.show(page, at: url)
        let body = #"{"url": "\#(url)", "private": \#(isPrivate)}"#
        let reply = try await market.stack.send(
          "POST",
          "/api/v1/products",
          body: body,
          token: other.token
        )
        let product = try JSON.decode(Product.self, from: Data(reply.body))
        let minutes = [product.check.nextAt, product.check.failingSince].map { time in
          time.map {
            Int(($0.timeIntervalSince(product.check.lastAt ?? .distantPast) / 60).rounded())
          }
        }
        let report = try? await other.client.call(
          CorrectionRoutes.report,
          product.id,
          ReportPrice()
        )
        return [
          "\(reply.status) \(product.status) \(product.title) \(minutes) \(product.trackers)",
          "\([product.selector, product.brand, product.highest?.description, report?.status.rawValue])",
        ]
      }
      let (second, first) = (try await looks(at: known), try await looks(at: fresh))
      #expect(second == first)
    }
  }
}
