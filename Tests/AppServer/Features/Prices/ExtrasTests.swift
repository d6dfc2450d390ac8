import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct CommentTests {
  @Test func authorsEditAndTheAdministratorRemoves() async throws {
    try await Market.run { market in
      let id = try await market.track("10", SaveTracking(comments: true))
      let author = try await market.stack.signUp()
      let comment = try await author.client.call(
        CommentRoutes.post,
        id,
        CommentText(text: " <b>Good</b> "),
        idempotencyKey: "once"
      )
      #expect(
        try await author.client.call(
          CommentRoutes.post,
          id,
          CommentText(text: " <b>Good</b> "),
          idempotencyKey: "once"
        )
        .id == comment.id
      )
      #expect(
        try await refusal {
          try await author.client.call(
            CommentRoutes.post,
            id,
            CommentText(text: "Other"),
            idempotencyKey: "once"
          )
        }?.status == 422
      )
      #expect(comment.text == "<b>Good</b>")
      #expect(try await market.alertKinds() == ["product-comment"])
      #expect(
        try await refusal {
          try await market.client.call(CommentRoutes.edit, comment.id, CommentText(text: "Bad"))
        }?
        .status == 404
      )
      #expect(
        try await refusal { try await market.client.call(CommentRoutes.delete, comment.id) }?.status
          == 404
      )
      try await author.client.call(CommentRoutes.edit, comment.id, CommentText(text: "Fine"))
      let seen = try await market.stack.client().call(CommentRoutes.list, id).items
      #expect(
        seen.map(\.text) == ["Fine"] && seen[0].username == author.session.user.username
          && seen[0].editedAt != nil
      )
      try await market.stack.signUpAdmin().client.call(CommentRoutes.delete, comment.id)
      #expect(try await market.client.call(CommentRoutes.list, id).items.isEmpty)
    }
  }
}

@Suite struct ComparisonTests {
  @Test func oneRuleWatchesTheCheapestTotal() async throws {
    try await Market.run { market in
      let abroad = "https://abroad.example/kettle"
      func offer(_ price: String) -> Reading {
        .price("\(price) USD") {
          ($0.gtin, $0.shipping, $0.coupon) = (
            "0042563008123", ShownPrice(money("30").amount, nil), Coupon(percent: 10, text: "10%")
          )
        }
      }
      try await market.setRates(["USD": "2"])
      let home = try await market.add(.price("100") { $0.gtin = "042563008123" }).id
      let other = try await market.add(offer("200"), at: abroad).id
      #expect(try await market.client.call(ProductRoutes.matches, home).items.map(\.id) == [other])
      let group = try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: [other, home], rule: .always())
      )
      #expect(group.offers.map(\.total) == [money("100"), money("105")] && group.rateDate != nil)

      try await market.play(offer("190"), at: abroad)
      try await market.play(.status(.outOfStock), .price("100"))
      #expect(try await market.alertKinds() == [])
      try await market.play(offer("180"), at: abroad)
      #expect(
        try await market.user.inbox().map { $0.body.prefix(23) } == ["Now €96.00, was €100.00"]
      )
      try await market.setRates(["USD": "2.5"], on: "2027-01-05")
      try await market.play(.price("101"))
      #expect(try await market.alertKinds().count == 1)
      #expect(
        try await refusal {
          try await market.stack.signUp().client.call(ComparisonRoutes.get, group.id)
        }?.status == 404
      )
      try await market.client.call(ComparisonRoutes.delete, group.id)
      #expect(
        try await market.client.call(ComparisonRoutes.list, ProductFilter(productId: home)).items
          .isEmpty
      )
    }
  }
}

@Suite struct PurchaseTests {
  @Test func announcesLowerPricesUntilTheLastReturnDay() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100")).id
      let lastDay = Day(market.stack.clock.now, in: .gmt).advanced(by: 3)
      let bought = try await market.client.call(
        PurchaseRoutes.create,
        NewPurchase(productId: id, returnUntil: lastDay)
      )
      #expect(bought.paid == money("100"))
      #expect(
        try await market.client.call(AgendaRoutes.list, AgendaQuery()).items.map(\.date) == [
          lastDay
        ]
      )
      try await market.play(.price("110"), .price("105"), .price("90"), .price("95"), .price("92"))
      #expect(try await market.alertKinds() == ["cheaper-after-purchase"])
      #expect(
        try await market.client.call(PurchaseRoutes.list, ProductFilter()).items.map(\.saving) == [
          money("8")
        ]
      )
      try await market.play(.price("80"), hoursApart: 72)
      #expect(try await market.alertKinds().count == 1)
      #expect(
        try await market.client.call(
          PurchaseRoutes.update,
          bought.id,
          PurchaseUpdate(returnUntil: lastDay.advanced(by: 9))
        ).saving == money("20")
      )
    }
  }
}
