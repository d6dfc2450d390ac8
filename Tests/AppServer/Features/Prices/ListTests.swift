import API
import Foundation
import HTTPClient
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct ListTests {
  @Test func theHouseholdSharesAListWithItsTotal() async throws {
    try await Market.run(settings: ["MAGPIE_MODULES": "prices"]) { market in
      try await market.setRates(["USD": "2"])
      let (mate, stranger) = try await (market.housemate(), market.stack.signUp())
      let id = try await market.client.call(ListRoutes.create, SaveProductList(name: "Flat")).id
      let listed = SaveTracking.with {
        ($0.addToList, $0.private, $0.name) = (id, true, .value("Secret name"))
      }
      try await market.track("10.50", listed)
      #expect(try await mate.client.call(ListRoutes.all).items.isEmpty)

      try await market.client.call(ListRoutes.update, id, SaveProductList(household: true))
      try await market.track("9 USD", at: "https://shop.example/lamp", listed, as: mate)
      try await market.track("700 JPY", at: "https://shop.example/cup", listed, as: mate)
      let seen = try await mate.client.call(ListRoutes.get, id, ListAccess())
      #expect(seen.totals == [money("15"), money("700 JPY")])
      #expect(seen.items.map(\.title) == ["Kettle", "Kettle", "Kettle"])
      #expect(seen.items.count(where: \.isVisible) == 2)
      #expect(
        try await refusal { try await mate.client.call(ListRoutes.delete, id) }?.status == 403
      )
      #expect(
        try await refusal { try await market.track("1", listed, as: stranger) }?.status == 404
      )

      try await mate.client.call(MemberRoutes.remove, mate.id)
      #expect(
        try await refusal { try await mate.client.call(ListRoutes.get, id, ListAccess()) }?.status
          == 404
      )
      #expect(
        try await market.client.call(ListRoutes.get, id, ListAccess()).totals == [money("10.50")]
      )
    }
  }

  @Test func theOwnerNeverLearnsOfAReservation() async throws {
    try await Market.run { market in
      let (mate, friend) = try await (market.housemate(), market.stack.signUp())
      let wishes = SaveProductList(name: "Wishes", isWishList: true, household: true)
      let id = try await market.client.call(ListRoutes.create, wishes).id
      let item = PathPair(id, try await market.track("10", .with { $0.addToList = id }))
      let code = String(
        try #require(
          await market.client.call(ListRoutes.share, id).link?.split(separator: "/").last
        )
      )
      func ownersView() async throws -> [JSONValue?] {
        var replies: [JSONValue?] = []
        for path in [
          "/lists", "/lists/\(id)?code=\(code)", "/shared-lists/\(code)", "/notifications",
          "/trackings", "/me/export",
        ] {
          let reply = try await market.stack.send("GET", "/api/v1" + path, token: market.user.token)
          let json = try JSON.decode(JSONValue.self, from: Data(reply.body))
          replies.append(path == "/me/export" ? try #require(json["parts"]?["productLists"]) : json)
        }
        let attempt = try await refusal {
          try await market.client.call(ListRoutes.reserve, item, ListAccess())
        }
        return replies + [attempt.map { .string($0.code) }]
      }
      let before = try await ownersView()
      #expect(
        try await refusal { try await friend.client.call(ListRoutes.reserve, item, ListAccess()) }?
          .status == 404
      )
      try await friend.client.call(ListRoutes.reserve, item, ListAccess(code: code))
      #expect(try await ownersView() == before)

      #expect(
        try await refusal { try await mate.client.call(ListRoutes.reserve, item, ListAccess()) }?
          .code == "reserved"
      )
      try await mate.client.call(ListRoutes.release, item, ListAccess())
      let reservation = try await mate.client.call(ListRoutes.get, id, ListAccess()).items[0]
        .reservation
      #expect(
        reservation == ProductList.Reservation(by: friend.session.user.username, isMine: false)
      )
      #expect(
        try await refusal { try await mate.client.call(ListRoutes.removeItem, item) }?.status == 403
      )

      try await friend.client.call(ListRoutes.release, item, ListAccess(code: code))
      try await mate.client.call(ListRoutes.reserve, item, ListAccess())
      try await market.client.call(ListRoutes.revoke, id)
      #expect(
        try await refusal { try await market.stack.client().call(ListRoutes.shared, code) }?.status
          == 404
      )
      #expect(
        try await refusal {
          try await friend.client.call(ListRoutes.get, id, ListAccess(code: code))
        }?.status == 404
      )
    }
  }

  @Test func theOverviewCountsAndSumsAsEachListDoes() async throws {
    try await Market.run { market in
      var lists: [ProductList.ID] = []
      for name in ["Kitchen", "Empty"] {
        lists.append(
          try await market.client.call(ListRoutes.create, SaveProductList(name: name)).id
        )
      }
      for (number, price) in ["10", "5.50", "7 USD", "99"].enumerated() {
        try await market.track(
          price,
          at: "https://shop.example/\(number)",
          .with { $0.addToList = lists[0] }
        )
      }
      try await market.play(.status(.outOfStock), at: "https://shop.example/3")
      let all = try await market.client.call(ListRoutes.all).items.sorted { $0.count > $1.count }
      #expect(all.map(\.count) == [4, 0] && all.map(\.unpriced) == [1, 0])
      #expect(all.map(\.totals) == [[money("15.50"), money("7 USD")], []])
      #expect(
        try await market.client.call(ListRoutes.get, lists[0], ListAccess()).totals == all[0].totals
      )
    }
  }
}
