import API
import Database
import Foundation
import HTTPClient
import MagpieClient
import Media
import Money
import PlatformAssembly
import ScraperContract
import Server
import Service
import TestStack
import Testing

@Suite struct UpkeepTests {
  private func picture(of product: Product.ID, in market: Market) async throws -> String {
    let (media, db) = (market.stack.application.platform.media, market.stack.application.context.db)
    let file = try await TestPicture.draw("PNG", width: 10, height: 10)
    let picture = try await media.store(media.scale(file, to: .fitting(10)), in: db)
    try await db.execute("UPDATE product SET images = \([picture]) WHERE id = \(product)")
    return picture.url
  }

  @Test func aProductThatNobodyTracksRestsUntilSomeoneDoes() async throws {
    try await Market.run { market in
      let idle = try await market.add(.price("10"), at: "https://shop.example/idle").id
      let pictures = try await [
        picture(of: idle, in: market), picture(of: market.track("100"), in: market),
      ]
      for days in [1.1, 31] {
        market.stack.clock.advance(days: days)
        try await market.stack.settle()
      }
      #expect(try await market.update().checked == 1)
      #expect(try await market.stack.send("GET", pictures[0]).status == 404)
      #expect(try await market.stack.send("GET", pictures[1]).status == 200)

      let user = try await market.stack.signUp()
      try await user.client.call(TrackingRoutes.save, idle, SaveTracking())
      try await market.stack.settle()
      #expect(try await market.update().checked == 2)
    }
  }

  @Test func theAdministratorRemovesAProductAndItsTrackersAreTold() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      let picture = try await picture(of: id, in: market)
      let hidden = try await market.track(
        "5",
        at: "https://shop.example/gift",
        SaveTracking(private: true)
      )
      let administrator = try await market.stack.signUpAdmin().client
      try await administrator.call(ProductRoutes.remove, id)
      #expect(
        try await refusal { try await administrator.call(ProductRoutes.remove, hidden) }?.status
          == 404
      )
      #expect(try await market.tracked() == ["gift"])
      #expect(try await market.user.inbox().map(\.title) == ["Removed: Kettle"])
      #expect(try await market.stack.send("GET", picture).status == 404)
    }
  }
}
