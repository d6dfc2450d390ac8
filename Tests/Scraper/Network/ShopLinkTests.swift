import ShopLink
import TestSupport
import Testing

struct ShopLinkTests {
  @Test(arguments: [
    "https://www.amazon.it/dp/B0KETTLE01", "amazon.it/dp/b0kettle01/",
    "http://amazon.it/gp/product/B0KETTLE01?th=1&psc=1",
    "https://m.amazon.it/gp/aw/d/B0KETTLE01/ref=x",
    "https://www.amazon.it/-/en/Steel-Kettle/dp/B0KETTLE01#reviews",
    "HTTPS://WWW.AMAZON.IT/exec/obidos/ASIN/B0KETTLE01",
    "Look at this! Kettle 1.7 l (https://www.amazon.it/dp/B0KETTLE01).",
    "https://www.amazon.it/sspa/click?url=%2FKettle%2Fdp%2FB0KETTLE01%2Fref%3Dx",
  ])
  func everySpellingIsOneProduct(text: String) throws {
    let link = try ShopLink(text: text)
    #expect(
      [link.url, link.shop, link.asin] == [
        "https://www.amazon.it/dp/B0KETTLE01", "amazon.it", "B0KETTLE01",
      ]
    )
  }

  @Test(arguments: [
    (
      "https://Shop.Example:443/p?utm_source=a&size=l&gclid=1&colour=red#top",
      "https://shop.example/p?colour=red&size=l"
    ),
    ("shop.example/café?variant=12", "https://shop.example/caf%C3%A9?variant=12"),
    ("https://shop.example/p.html#/2-size-m", "https://shop.example/p.html#/2-size-m"),
    ("https://www.amazon.co.uk/dp/014103614x", "https://www.amazon.co.uk/dp/014103614X"),
    (
      "https://amazon.it.shop.example/dp/B0KETTLE01", "https://amazon.it.shop.example/dp/B0KETTLE01"
    ),
  ])
  func keepsWhatChoosesTheProduct(text: String, url: String) throws {
    #expect(try ShopLink(text: text).url == url)
  }

  @Test(arguments: [
    (
      "https://m.ebay.de/itm/Steel-Kettle/123456789012?_skw=kettle&hash=item1c:g:AbC&var=4242&epid=7#vi-desc=1",
      "https://www.ebay.de/itm/123456789012?var=4242"
    ),
    (
      "https://www.walmart.com/ip/Steel-Kettle/55512345?athbdg=L1600&from=/search&classType=VARIANT&selectedSellerId=9",
      "https://www.walmart.com/ip/55512345?selectedSellerId=9"
    ),
    (
      "https://www.walmart.ca/en/ip/kettle/6AB12CD34EF5?from=/search",
      "https://www.walmart.ca/en/ip/6AB12CD34EF5"
    ),
    (
      "https://www.etsy.com/uk/listing/998877/steel-kettle-2?ref=sr_gallery-1-2&frs=1&variation0=31&ga_order=x",
      "https://www.etsy.com/uk/listing/998877?variation0=31"
    ),
    (
      "https://it.aliexpress.com/item/100500123.html?gatewayAdapt=glo2ita&pdp_ext_f=%7B%22sku_id%22%3A%221200%22%7D",
      "https://it.aliexpress.com/item/100500123.html?sku_id=1200"
    ),
    (
      "https://www.target.com/p/steel-kettle/-/A-1234?preselect=77&afid=x#lnk=sametab",
      "https://www.target.com/p/-/A-1234?preselect=77"
    ),
    ("https://shop.example/p/rinse/-/A-1234#lnk=sametab", "https://shop.example/p/rinse/-/A-1234"),
    ("https://ebay.shop.example/itm/x/123?size=l", "https://ebay.shop.example/itm/x/123?size=l"),
    (
      "https://shop.example/fr/collections/sale/products/pot?variant=1",
      "https://shop.example/fr/products/pot?variant=1"
    ),
    ("https://shop.example/collections/sale", "https://shop.example/collections/sale"),
    ("https://us.amazon.com/Kettle/dp/B0KETTLE01?th=1", "https://www.amazon.com/dp/B0KETTLE01"),
  ])
  func oneItemIsOneProduct(text: String, url: String) throws {
    #expect(try ShopLink(text: text).url == url)
    #expect(try ShopLink(text: url).url == url)
  }

  @Test(arguments: [
    ("/fiche.php?ref=bouilloire", true), ("/product?ref=kettle", true),
    ("/kitchen/kettle?ref=KT-170", true),
    ("/kitchen/kettle?ref=48213", true), ("/products/kettle?ref=newsletter", false),
    ("/products/kettle?ref=sr_1_3", false),
  ])
  func keepsRefWhereItNamesTheArticle(path: String, isKept: Bool) throws {
    #expect(try ShopLink(text: "https://shop.example" + path).url.contains("ref=") == isKept)
  }

  @Test(arguments: [
    ("eu.store.example.co.uk", "example.co.uk"), ("it.aliexpress.com", "aliexpress.com"),
    ("smile.amazon.co.jp", "amazon.co.jp"), ("www.pots.myshopify.com", "pots.myshopify.com"),
    ("pots.bigcartel.com", "pots.bigcartel.com"), ("pots.github.io", "pots.github.io"),
    ("127.0.0.2", "127.0.0.2"),
    ("localhost", "localhost"),
  ])
  func budgetsGoByRegistrableDomain(host: String, domain: String) throws {
    #expect(try ShopLink(text: "https://\(host)/kettle").domain == domain)
  }

  @Test(arguments: [
    "", "a kettle", "ftp://shop.example/x", "javascript:alert(1)", "https://",
    "https://a:b@shop.example/",
    "https://shop.example:99999/",
  ])
  func refusesWhatIsNoLink(text: String) {
    #expect(throws: ShopLinkError.self) { try ShopLink(text: text) }
  }

  @Test func knowsShortLinksAndGuessesNames() throws {
    #expect(try ShopLink(text: "Kettle https://amzn.eu/d/abc123").isShortLink)
    #expect(
      try ShopLink(text: "https://shop.example/products/steel-kettle-1234567.html").name
        == "Steel kettle"
    )
    #expect(
      try ShopLink(text: "https://www.amazon.it/dp/B0KETTLE01").name == "Amazon product B0KETTLE01"
    )
  }

  @Test func aCanonicalLinkIsItsOwnCanonicalForm() throws {
    var random = SeededRandom(seed: 3)
    let pieces = [
      "/", "a", "B", "?", "&", "=", "#", "%", "%2f", "%41", "é", "utm_x=1", ".", "!", ")", "(", ";",
      "+", "&amp;",
    ]
    for _ in 0..<2000 {
      let text =
        "https://shop.example/" + (0..<random.int(0...10)).map { _ in random.pick(pieces) }.joined()
      let url = try ShopLink(text: text).url
      #expect(try ShopLink(text: url).url == url, "\(text)")
    }
  }
}
