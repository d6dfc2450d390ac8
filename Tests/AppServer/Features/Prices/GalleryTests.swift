import API
import HTTPClient
import MagpieClient
import ScraperContract
import TestStack
import TestSupport
import Testing

@Suite struct GalleryTests {
  @Test func picturesAreFetchedOnceScaledAndServedByMagpie() async throws {
    let photo = try await TestPicture.draw("JPEG", width: 2000, height: 1000)
    let relay = try await StandIn {
      $0.query["url"] == "https://pictures.example/a.jpg"
        ? ServedResponse(body: .bytes(Array(photo))) : .html("", status: 404)
    }
    try await Market.run(settings: ["MAGPIE_FETCH_RELAY": relay.url + "/?url={url}"]) { market in
      let reading = Reading.price("10") {
        $0.images = ["https://pictures.example/gone.jpg", "https://pictures.example/a.jpg"]
      }
      let id = try await market.add(reading).id
      try await market.play(reading)
      try await market.stack.settle()
      let images = try await market.product(id).images
      #expect(images.count == 1 && relay.requests.count == 2)
      let served = try await market.stack.send("GET", #require(images.first))
      #expect(try await TestPicture.inspect(served.body)["size"] == "1000x500")
    }
  }
}
