import ScraperContract
import Testing

struct PageKindTests {
  private static let cards = (1...12).map {
    "<li><a href=/kettle-\($0)><img src=k.jpg>Kettle number \($0)</a><p class=price>€\($0)9.00</p>\(buyButton)"
  }.joined()

  private func page(_ heading: String, head: String = "") -> String {
    "<title>\(heading)</title>\(head)<h1>\(heading)</h1><ul>\(Self.cards)</ul>"
  }

  @Test(arguments: [
    ("Kettles", "collections/kettles", PageKind.list),
    ("Results for kettle", "search?q=kettle", .search),
    ("Example Shop", "", .home), ("Example Shop", "en-gb", .home),
  ])
  func namesAPageThatOffersManyProducts(heading: String, path: String, kind: PageKind) throws {
    let reading = try read(page(heading), at: "https://shop.example/\(path)")
    #expect(reading.summary == "not_product")
    #expect(reading.pageKind == kind)
  }

  @Test func aListThatPosesAsAProductIsStillAList() throws {
    let data = jsonLD(
      #"{"@type":"Product","name":"Kettles","offers":{"lowPrice":19,"highPrice":129}}"#
    )
    #expect(
      try read(page("Kettles", head: data), at: "https://shop.example/kettles").summary
        == "not_product"
    )
  }

  @Test func aProductWithRelatedOnesIsAProduct() throws {
    #expect(try read(shopPage("<p class=price>€39.90</p>") + Self.cards).pageKind == .product)
  }
}
