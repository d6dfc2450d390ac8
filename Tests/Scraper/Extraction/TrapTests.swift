import ScraperContract
import Testing

/// Pages on which the nearest amount is not the price.
struct TrapTests {
  private static let teaser =
    "<a href=/urn><img src=urn.jpg></a><a href=/urn>Tea urn</a><b class=price>€44.00</b>"

  @Test(arguments: [
    "<p>Engraving <b>€12.00</b></p><p><b>€39.90</b></p>",
    "<div><p class=price>€3.50</p><p>per month</p></div><p class=price>€39.90</p>",
    "<div><p class=price>€33.25</p><p>ex. VAT</p></div><p class=price>€39.90</p>",
    "<p class=price>€13.30 x 3</p><p class=price>€39.90</p>",
    "<p>-€10.00</p><p>€39.90</p>",
    "<p>€10.00</p><p><s>€49.90</s></p><p>€39.90</p>",
    "<p>€60.10</p><p><s>€100.00</s> -60%</p><p>€39.90</p>",
    "<p class=listPrice>€49.90</p><p class='sellingPrice sellingPrice--hasListPrice'>€39.90</p>",
    "<p class=non-discounted-price>€49.90</p><p class=discounted-price>€39.90</p>",
    "<p data-hook=secondary-price>€49.90</p><p>Spring</p><p data-hook=primary-price>€39.90</p>",
    "<p class='price before:mr-1 hover:line-through'>€39.90</p>",
    "<p>Our price: €49.90</p><p>Sale price: €39.90</p>",
    "<p>Base price: €33.25</p><p>Price: €39.90</p>",
    "<p class=price>€39.90</p><p class=payment-discount-price>€37.90</p>",
    "<p><a href=/small><span class=price>€29.90</span></a></p><p>Large</p><p class=price>€39.90</p>",
    "<div class=buybox__header>€39.90</div>",
    "<p class=price>As low as €39.90</p>",
    "<p class=price>€39.90 / kg</p>",
    "<div class=price><span>Est Value</span> <span>€49.90</span></div><div class=price><span>Outlet Price</span> <span>€39.90</span></div>",
    "<p class=price>€10 OFF</p><p class=price>€39.90</p>",
    "<p>SKU: EV53885KR</p><p>€39.90</p>",
    "<s><p>€49.90</p></s><p>€39.90</p>",
    "<p class=price><span>49</span> <b>39,90 €</b></p>",
    "<p>39,90<br>€ with VAT</p>",
    "<p><span>Model 30</span> <span class=price>39,90 €</span></p>",
  ])
  func findsThePrice(box: String) throws {
    #expect(try read(shopPage(box)).summary == "in_stock 39.90 EUR")
  }

  @Test(arguments: [
    "<p>Spare filter <b>€29.00</b></p>", "<p>Express <span class=price>€9.90</span></p>",
    "<p class=price--withoutTax>€39.90</p><label>Filter <span>€14.00</span></label>",
  ])
  func dataOutweighsAnAddOn(box: String) throws {
    #expect(
      try read(shopPage(box, head: product(offers: offer("39.90")))).price?.label == "39.90 EUR"
    )
  }

  @Test(arguments: [
    #","eligibleQuantity":{"minValue":10}"#, #","businessFunction":"LeaseOut""#,
    #","validForMemberTier":"gold""#,
  ])
  func passesOverOffersWithACondition(condition: String) throws {
    let offers = "[\(offer("30.00", "InStock", condition)),\(offer("39.90"))]"
    #expect(try read(shopPage("", head: product(offers: offers))).price?.label == "39.90 EUR")
  }

  @Test(arguments: [
    (#"{"price":"150.000","priceCurrency":"IDR"}"#, "", "150000.00 IDR"),
    (offer("39.90"), "<p class=price>6,500円</p>", "6500 JPY"),
    (
      #"{"priceCurrency":"EUR","priceSpecification":[{"price":2,"referenceQuantity":{"value":1}},{"@type":"UnitPriceSpecification","price":39.9}]}"#,
      "", "39.90 EUR"
    ),
    (
      "[\(offer("39.90")),\(offer("35.00"))]",
      "<table class=bulk-prices><tr><td>1<td>€39.90<tr><td>From ten<td><b>€35.00</b></table>",
      "39.90 EUR"
    ),
  ])
  func readsDataAsABuyerWould(offers: String, box: String, expected: String) throws {
    #expect(try read(shopPage(box, head: product(offers: offers))).price?.label == expected)
  }

  @Test(arguments: ["<div>\(teaser)</div>", "<h2>You may also like</h2><div>\(teaser)</div>", ""])
  func aReplacementIsNotTheProduct(other: String) throws {
    #expect(
      try read(shopPage("<p>No longer available</p>" + other, button: "")).summary == "out_of_stock"
    )
  }

  @Test func anUnavailablePageIsNoSoldOutProduct() throws {
    #expect(
      try read("<title>Sorry</title><h1>Sorry</h1><p>Not available</p>").status == .notProduct
    )
    #expect(
      try read(shopPage("<p>This page is not available</p>", button: "")).status == .notProduct
    )
  }

  @Test func aPriceOnRequestIsNoPrice() throws {
    #expect(try read(shopPage("<p>Call for price</p><p>€12.00</p>")).price == nil)
    #expect(
      try read(shopPage("<p>Price on request</p>", head: product(offers: offer("0.01")))).summary
        == "no_offer"
    )
  }

  @Test func whatStandsAboveTheTitleIsNotThePrice() throws {
    let page = { (above: String, box: String) in
      "<title>Kettle</title>\(above)<h1>Kettle</h1>\(box)\(buyButton)"
    }
    #expect(try read(page("<header><b class=price>€112</b></header>", "")).price == nil)
    #expect(
      try read(page("<div>\(Self.teaser)</div>", "<p>€39.90</p>")).price?.label == "39.90 EUR"
    )
  }

  @Test func aPageThatIsAProductCardStillHasItsPrice() throws {
    let box = "<div class=product-card__buy><p class=price>€39.90</p></div>"
    let page =
      "<title>Kettle</title><div class=product-card><h1>Kettle</h1>\(box)\(buyButton)</div>"
    #expect(try read(page).summary == "in_stock 39.90 EUR")
  }

  @Test func anotherShopIsNotReadAsAmazon() throws {
    let page =
      "<title>Kettle</title><h1 id=productTitle>Kettle</h1><p class=price data-price=39.9>€39.90</p>"
    #expect(try read(page + buyButton).summary == "in_stock 39.90 EUR")
  }

  @Test func theLastPriceOfADiscontinuedProductIsNoPrice() throws {
    let page = shopPage("", head: product(offers: offer("39.90", "Discontinued")), button: "")
    #expect(try read(page).summary == "out_of_stock")
  }

  @Test func findsATitleThatIsNoHeading() throws {
    let page =
      "<title>Steel Kettle</title><p>Mug</p><p>€7.50</p><p>Our shop opens at nine, and closes at five.</p>"
    #expect(
      try read(page + "<p><b>Steel Kettle</b></p><p>€39.90</p>\(buyButton)").price?.label
        == "39.90 EUR"
    )
  }
}
