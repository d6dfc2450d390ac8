import API
import Database
import MagpieClient
import Money
import ScraperContract
import TestStack
import TestSupport
import Testing

@Suite struct ExploreTests {
  @Test func aSharedRankingIsEachCallersOwnAndNeverOutOfDate() async throws {
    try await Market.run { market in
      try await market.track("100")
      for price in ["90", "80"] {
        try await market.play(.price(price), hoursApart: 0)
        for (client, isTracked) in [
          (market.client, true), (market.stack.client(), false), (market.client, true),
        ] {
          let first = try await client.call(ExploreRoutes.ranking, .mostTracked, CategoryFilter())
            .items.first?.product
          #expect(first?.price == money(price) && first?.isTracked == isTracked)
        }
      }
    }
  }

  @Test func ranksByConvertedValueAndFiltersByCategories() async throws {
    try await Market.run { market in
      for (name, category, from, to) in [
        ("a", "Toys, Games > Trains", "100", "90"), ("b", "Kitchen", "5000 JPY", "4000 JPY"),
        ("c", "Café", "50", "42"),
      ] {
        try await market.add(
          .price(from) { ($0.title, $0.category) = (name, category) },
          at: "https://shop.example/\(name)"
        )
        try await market.play(.price(to), at: "https://shop.example/\(name)")
      }
      let visitor = market.stack.client()
      func order(_ ranking: Ranking, _ categories: [String]? = nil) async throws -> String {
        try await visitor.items(
          ExploreRoutes.ranking,
          ranking,
          CategoryFilter(categories: categories),
          pageSize: 1
        )
        .all().map(\.product.title).joined()
      }
      #expect(try await order(.drop) == "bac")
      try await market.setRates(["JPY": "160"])
      #expect(
        try await [
          order(.drop), order(.range), order(.dropPercent), order(.rangePercent),
          order(.mostTracked),
        ] == [
          "acb", "acb", "bca", "bca", "",
        ]
      )
      #expect(
        try await visitor.call(ExploreRoutes.categories).items.map(\.id) == [
          "cafe", "kitchen", "toys-games",
        ]
      )
      #expect(try await order(.drop, ["kitchen", "toys-games"]) == "ab")
      let yen = try await market.client.call(ExploreRoutes.ranking, .dropPercent, CategoryFilter())
        .items[0]
      #expect(
        yen.amount == money("1000 JPY") && yen.product.converted?.value == money("25")
          && yen.product.converted?.rateDate == Day("2027-01-04")
      )
      #expect(
        try await visitor.call(ExploreRoutes.topFeed, .drop).items.map(\.changePercent) == [
          -10, -16, -20,
        ]
      )
    }
  }

  @Test(arguments: [
    ("creme brulee", 1), ("CRÈME", 1), ("brullee torch", 1), ("hedphones", 1), ("1000xm5", 1),
    ("1000xm4", 0),
    ("100%_", 1), ("bicycle", 0), ("secret", 0), ("phones", 1), ("wh wirel", 1),
    ("torch headphones", 0), ("水筒", 1),
  ])
  func searches(text: String, count: Int) async throws {
    try await Market.run { market in
      for (index, title) in [
        "Crème brûlée torch", "Wireless headphones WH-1000XM5", "Secret present", "ステンレス水筒",
      ]
      .enumerated() {
        try await market.add(
          .price("10") { $0.title = title },
          at: "https://shop.example/p\(index)",
          private: index == 2
        )
      }
      #expect(
        try await market.client.call(ExploreRoutes.search, ProductSearch(q: text)).items.count
          == count
      )
    }
  }

  @Test func departmentsAreCountedAndFilter() async throws {
    try await Market.run { market in
      for (index, department) in [Department.books, .books, .videoGames, .toys].enumerated() {
        let reading = Reading.price("10") { $0.department = department }
        try await market.add(
          reading,
          at: "https://shop.example/p\(index)",
          private: department == .toys
        )
      }
      let visitor = market.stack.client()
      let counts = [
        DepartmentCount(id: .books, count: 2), DepartmentCount(id: .videoGames, count: 1),
      ]
      #expect(try await visitor.call(ExploreRoutes.departments).items == counts)
      for text in [nil, "kettle"] {
        var search = ProductSearch(q: text)
        search.departments = ["video-games", "toys"]
        #expect(
          try await visitor.call(ExploreRoutes.search, search).items.map(\.department) == [
            .videoGames
          ]
        )
      }
      #expect(
        Set(Department.allCases.map(\.rawValue) + ["unknown"])
          == Set(ProductDepartment.allCases.map(\.rawValue))
      )
    }
  }

  @Test func aDealWhosePageIsGoneIsNotRanked() async throws {
    try await Market.run { market in
      try await market.track("100")
      for (reading, count) in [
        (Reading.price("90"), 1), (.status(.notFound), 1), (.status(.notFound), 0),
        (.price("90"), 1),
      ] {
        try await market.play(reading)
        #expect(
          try await market.client.call(ExploreRoutes.ranking, .drop, CategoryFilter()).items.count
            == count
        )
      }
    }
  }

  @Test func searchPagesThroughWholeWordsAndShortTitlesFirst() async throws {
    let titles = [
      "Kettle", "Kettle, kettles", "Descaler for any kettle", "Kettlebell", "Two kettlebells",
    ]
    try await Market.run { market in
      for (index, title) in titles.reversed().enumerated() {
        try await market.add(
          .price("10") { $0.title = title },
          at: "https://shop.example/p\(index)"
        )
      }
      let found = try await market.client.items(
        ExploreRoutes.search,
        ProductSearch(q: "kettle"),
        pageSize: 2
      ).all()
      #expect(found.map(\.title) == titles)
    }
  }

  @Test func suggestsWhatIsTrackedTogetherInPublic() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let kettle = try await market.track("10")
      try await market.track("10", as: other)
      let toaster = try await market.track("10", at: "https://shop.example/toaster", as: other)
      try await market.add(.price("10"), at: "https://shop.example/gift")
      try await market.track(
        "10",
        at: "https://shop.example/gift",
        SaveTracking(private: true),
        as: other
      )
      let home = try await market.client.call(ExploreRoutes.home)
      #expect(
        home.suggestions.map(\.id) == [toaster] && home.mostTracked.map(\.trackers) == [2, 1]
          && home.lastTracked.map(\.id) == [kettle]
      )
      #expect(try await market.client.call(ExploreRoutes.trackedFeed).items.map(\.id) == [kettle])
      #expect(
        try await market.stack.client().call(ExploreRoutes.productFeed, kettle).link.hasSuffix(
          "/products/\(kettle)"
        )
      )
    }
  }

  @Test(arguments: [1, 2] as [UInt64])
  func maintainedRankingsEqualAPlainRecomputation(seed: UInt64) async throws {
    try await Market.run { market in
      var random = SeededRandom(seed: seed)
      let users = [market.user, try await market.stack.signUpAdmin()]
      var ids: [Product.ID] = []
      for index in 0..<6 {
        ids.append(
          try await market.add(
            .price("100") { $0.category = "Group \(index % 2)" },
            at: "https://shop.example/p\(index)"
          ).id
        )
      }
      for _ in 0..<60 {
        let (index, user) = (random.int(0...5), random.pick(users))
        switch random.int(0...9) {
        case 0...4:
          try await market.play(
            random.int(0...5) == 0 ? .status(.outOfStock) : .price("\(random.int(88...112))"),
            at: "https://shop.example/p\(index)"
          )
        case 5...6:
          try await user.client.call(
            TrackingRoutes.save,
            ids[index],
            SaveTracking(private: random.int(0...2) == 0)
          )
        case 7:
          _ = try await refusal { try await user.client.call(TrackingRoutes.delete, ids[index]) }
        default:
          let entries = try await market.client.call(
            ProductRoutes.prices,
            ids[index],
            HistoryQuery()
          ).items
          guard !entries.isEmpty else { continue }
          try await users[1].client.call(
            CorrectionRoutes.report,
            ids[index],
            ReportPrice(wrongPrices: [random.pick(entries).id])
          )
          try await market.stack.settle()
        }
      }
      let good: SQL = "FROM price_span WHERE history_id = product.id AND retracted_at IS NULL"
      let current: SQL =
        "(SELECT CASE WHEN status = 'in_stock' THEN amount END \(good) ORDER BY first_seen DESC LIMIT 1)"
      let before: SQL =
        "(SELECT amount \(good) AND status = 'in_stock' AND amount <> \(current) ORDER BY first_seen DESC LIMIT 1)"
      let scores: [(Ranking, SQL)] = [
        (.drop, "\(before) - \(current)"),
        (.dropPercent, "round(100 - 100 * \(current) / \(before), 2)"),
        (.range, "(SELECT max(amount) - min(amount) \(good))"),
        (.rangePercent, "(SELECT round(100 - 100 * min(amount) / max(amount), 2) \(good))"),
        (
          .mostTracked,
          "(SELECT count(*) FROM tracking WHERE product_id = product.id AND NOT private)"
        ),
      ]
      var compared = 0
      for (ranking, score) in scores {
        let expected: [Product.ID] = try await market.stack.db.rows(
          """
          SELECT id FROM (SELECT id, \(score) AS score FROM product) AS scores WHERE score > 0
          ORDER BY score DESC, id DESC
          """
        )
        for filter in [CategoryFilter(), CategoryFilter(categories: ["group-0", "group-1"])] {
          #expect(
            try await market.client.items(ExploreRoutes.ranking, ranking, filter, pageSize: 2).all()
              .map(\.product.id)
              == expected
          )
        }
        compared += expected.count
      }
      #expect(compared > 10)
    }
  }
}
