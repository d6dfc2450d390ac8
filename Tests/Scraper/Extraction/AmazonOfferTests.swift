import ScraperContract
import Testing

struct AmazonOfferTests {
  private func price(_ text: String) -> String {
    "<span class=a-price><span class=a-offscreen>\(text)</span></span>"
  }

  private func row(_ name: String, _ content: String) -> String {
    "<div id=\(name) data-a-accordion-row-name=\(name)>\(content)</div>"
  }

  private func reading(rows: String = "", beside: String = "", below: String = "") throws -> Reading
  {
    let new = row(
      "newAccordionRow",
      "<p>\(price("€39.90"))\(beside)</p><input id=add-to-cart-button>"
    )
    let page = "<span id=productTitle>Steel Kettle</span><div id=buybox>\(new)\(rows)</div>\(below)"
    return try read(page, at: "https://www.amazon.de/dp/B0KETTLE01")
  }

  @Test func readsTheOtherRows() throws {
    let terms =
      "<p id=mir-layout-DELIVERY_BLOCK>€4.90 delivery</p><a id=sellerProfileTriggerId>Acme</a>"
    let rows = [
      row("usedAccordionRow", price("€19.00") + terms),
      row("snsAccordionRowMiddle", price("€35.91")),
      row("primeSavingsUpsellAccordionRow", price("€29.90")),
    ]
    let reading = try reading(rows: rows.joined())
    #expect(reading.summary == "in_stock 39.90 EUR")
    #expect(
      reading.offers?.map(\.summary) == [
        "used 19.00 EUR Acme +4.90 EUR", "member 29.90 EUR", "subscription 35.91 EUR",
      ]
    )
  }

  @Test func readsTheOtherSellers() throws {
    let seller = """
      <div id=mbc><div class=mbc-offer-row><span class=a-color-price>€41.00</span>
      <p id=mbc-delivery-1>FREE delivery</p><span class=mbcMerchantName>Acme</span></div></div>
      """
    #expect(
      try reading(below: seller).offers?.map(\.summary) == ["other-seller 41.00 EUR Acme +0.00 EUR"]
    )
  }

  @Test(arguments: [
    ("New (3) from", "€37.00", ["other-seller 37.00 EUR +3.00 EUR"]),
    ("New (3) from", "€39.90", []),
    ("New & Used (9) from", "€21.00", ["used 21.00 EUR +3.00 EUR"]),
  ])
  func readsTheLinkToAllOffers(label: String, amount: String, offers: [String]) throws {
    let link = "<div id=olpLinkWidget_feature_div>\(label) \(price(amount)) + €3.00 delivery</div>"
    #expect((try reading(below: link).offers ?? []).map(\.summary) == offers)
  }

  @Test func readsThePricePerUnit() throws {
    let unitPrice = try reading(beside: " (\(price("€2.35")) /100 g)").unitPrice
    #expect(unitPrice?.price.label == "2.35 EUR")
    #expect(unitPrice?.unit == "100 g")
  }

  @Test func listsTheVariantsAndNamesTheOneThatWasRead() throws {
    let twister = """
      <script>a = {"dimensionValuesDisplayData" : {"B0KETTLE02":["Steel","2 l"],"B0KETTLE01":["Steel","1 l"],
      "B0KETTLE03":["Red","1 l"]}}</script><ul><li class=swatch data-asin=B0KETTLE02>2 l \(price("€49.90"))
      <li class=swatch data-asin=B0KETTLE03>Currently unavailable</ul>
      """
    let reading = try reading(below: twister)
    #expect(reading.title == "Steel Kettle – 1 l")
    #expect(reading.variants?.map(\.name) == ["Steel / 1 l", "Steel / 2 l", "Red / 1 l"])
    #expect(reading.variants?.map(\.price?.label) == ["39.90 EUR", "49.90 EUR", nil])
    #expect(reading.variants?.map(\.status) == [.inStock, .inStock, .outOfStock])
    #expect(reading.variants?.last?.url == "https://www.amazon.de/dp/B0KETTLE03")
  }
}
