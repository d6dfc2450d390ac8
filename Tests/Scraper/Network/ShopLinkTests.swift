import ShopLink
import TestSupport
import Testing

struct ShopLinkTests {
  @Test(arguments: [
    "https://www.amazon.it/dp/B0KETTLE01", "amazon.it/dp/b0kettle01/",
    "http://amazon.it/gp/product/B0KETTLE01?th=1&psc=1",
    "https://m.amazon.it/gp/aw/d/B0KETTLE01/ref=x", "https://www.amazon.it/-/en/Steel-Kettle/dp/B0KETTLE01#reviews",
    "HTTPS://WWW.AMAZON.IT/exec/obidos/ASIN/B0KETTLE01",
    "Look at this! Kettle 1.7 l (https://www.amazon.it/dp/B0KETTLE01).",
    "https://www.amazon.it/sspa/click?url=%2FKettle%2Fdp%2FB0KETTLE01%2Fref%3Dx",
  ])
  func everySpellingIsOneProduct(text: String) throws {
    let link = try ShopLink(text: text)
    #expect([link.url, link.shop, link.asin] == ["https://www.amazon.it/dp/B0KETTLE01", "amazon.it", "B0KETTLE01"])
  }

  @Test(arguments: [
    (
      "https://Shop.Example:443/p?utm_source=a&size=l&gclid=1&colour=red#top",
      "https://shop.example/p?colour=red&size=l"
    ),
    ("shop.example/café?variant=12", "https://shop.example/caf%C3%A9?variant=12"),
    ("https://shop.example/p.html#/2-size-m", "https://shop.example/p.html#/2-size-m"),
    ("https://www.amazon.co.uk/dp/014103614x", "https://www.amazon.co.uk/dp/014103614X"),
    ("https://amazon.it.shop.example/dp/B0KETTLE01", "https://amazon.it.shop.example/dp/B0KETTLE01"),
  ])
  func keepsWhatChoosesTheProduct(text: String, url: String) throws {
    #expect(try ShopLink(text: text).url == url)
  }

  @Test(arguments: [
    "", "a kettle", "ftp://shop.example/x", "javascript:alert(1)", "https://", "https://a:b@shop.example/",
    "https://shop.example:99999/",
  ])
  func refusesWhatIsNoLink(text: String) {
    #expect(throws: ShopLinkError.self) { try ShopLink(text: text) }
  }

  @Test func knowsShortLinksAndGuessesNames() throws {
    #expect(try ShopLink(text: "Kettle https://amzn.eu/d/abc123").isShortLink)
    #expect(try ShopLink(text: "https://shop.example/products/steel-kettle-1234567.html").name == "Steel kettle")
    #expect(try ShopLink(text: "https://www.amazon.it/dp/B0KETTLE01").name == "Amazon product B0KETTLE01")
  }

  @Test func aCanonicalLinkIsItsOwnCanonicalForm() throws {
    var random = SeededRandom(seed: 3)
    let pieces = [
      "/", "a", "B", "?", "&", "=", "#", "%", "%2f", "%41", "é", "utm_x=1", ".", "!", ")", "(", ";", "+", "&amp;",
    ]
    for _ in 0..<2000 {
      let text = "https://shop.example/" + (0..<random.int(0...10)).map { _ in random.pick(pieces) }.joined()
      let url = try ShopLink(text: text).url
      #expect(try ShopLink(text: url).url == url, "\(text)")
    }
  }
}
