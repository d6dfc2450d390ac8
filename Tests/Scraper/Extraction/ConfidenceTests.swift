import Extraction
import ScraperContract
import ShopLink
import TestSupport
import Testing

struct ConfidenceTests {
  private func plainPage(_ price: String, data: String) -> String {
    "<title>Steel Kettle 1.7 l</title>\(data)<h1>Steel Kettle 1.7 l</h1><p class=price>€\(price)</p>\(buyButton)"
  }

  @Test func aPlainProductPageIsSureAtAnyPriceAndAddress() throws {
    var random = SeededRandom(seed: 4)
    for _ in 0..<60 {
      let price = "\(random.int(1...2000))\(random.pick(["", ".00", ".99"]))"
      let page = plainPage(price, data: random.pick(["", product(offers: offer(price))]))
      let url =
        "https://shop.example/"
        + random.pick(["kettle", "p/1", "item?id=3", "products/steel-kettle"])
      #expect(try #require(try read(page, at: url).confidence) > 0.9, "\(url) \(page)")
    }
  }

  @Test func twoEqualClaimsAreUnsure() throws {
    let sources = product(offers: offer("39.90")) + "<meta itemprop=price content=44.90>"
    #expect(try read(shopPage("", head: sources)).confidence ?? 0 < 0.8)
  }

  @Test func agreementRaisesItAndContradictionLowersIt() throws {
    let agreed = try #require(
      try read(plainPage("39.90", data: product(offers: offer("39.90")))).confidence
    )
    let contradicted = try #require(
      try read(plainPage("39.90", data: product(offers: offer("44.90")))).confidence
    )
    #expect(agreed > 0.99)
    #expect(contradicted < agreed)
  }

  @Test func isGivenWithoutTheDetailsAndOnlyWithAPrice() throws {
    let page = try PageSource(
      link: ShopLink(text: kettleURL),
      bytes: Array(plainPage("39.90", data: "").utf8)
    )
    let reading = try page.reading(ReadingOptions(wantsDetails: false))
    #expect(reading.confidence != nil)
    #expect(reading.heading == "Steel Kettle 1.7 l")
    #expect(reading.title == nil)
    #expect(try read(shopPage("")).confidence == nil)
  }
}
