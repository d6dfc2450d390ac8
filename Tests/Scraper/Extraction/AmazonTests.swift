import Extraction
import ScraperContract
import ShopLink
import Testing

private let cart = "<input id=add-to-cart-button type=submit>"

private func price(_ text: String, _ more: String = "") -> String {
  "<span class=a-price \(more)><span class=a-offscreen>\(text)</span><span aria-hidden=true>\(text)</span></span>"
}

private func core(_ text: String) -> String { "<div id=corePrice_feature_div>\(price(text))</div>" }

private func row(_ name: String, _ text: String, isOpen: Bool = false) -> String {
  "<div id=\(name) data-a-accordion-row-name=\(name) class='a-box \(isOpen ? "a-accordion-active" : "")'>\(core(text))\(cart)</div>"
}

/// The first price on the page is a sponsored product's, and the canonical link names a sibling.
private func readAmazon(
  _ box: String,
  centre: String = "",
  shop: String = "amazon.com"
) throws -> Reading {
  let page = """
    <link rel=canonical href=/dp/B0SIBLING1><div id=dp><div id=sp_detail>\(price("$3.33"))</div><span id=productTitle> Steel Kettle </span>
    <div id=apex_desktop>\(centre)</div><div id=buybox><form id=addToCart><input id=ASIN name=ASIN value=B0KETTLE01>\(box)</form></div></div>
    """
  return try read(page, at: "https://www.\(shop)/dp/B0KETTLE00")
}

struct AmazonDestinationTests {
  private static func state(_ code: String) -> String {
    #"<script type=a-state data-a-state='{"key":"vas-base-vm"}'>{"countryCode":"\#(code)"}</script>"#
  }

  private static func line(_ text: String, type: String = "COUNTRY") -> String {
    "<span id=glow-ingress-line2>\(text)</span><input id=glowDestinationType value=\(type)>"
  }

  @Test(arguments: [
    (state("US"), "amazon.es", String?.some("US")), (state("ES"), "amazon.es", nil),
    (state("GB"), "amazon.co.uk", nil),
    (line("Estados Unidos"), "amazon.es", "US"), (line("Germany"), "amazon.de", nil),
    (line("Tuvalu"), "amazon.com", "Tuvalu"),
    (line("Update location", type: "IP2LOCATION"), "amazon.com", nil),
    ("", "amazon.com", nil),
  ])
  func tellsAForeignDestination(markup: String, shop: String, destination: String?) throws {
    #expect(
      try readAmazon(core("$24.99") + cart, centre: markup, shop: shop).destination == destination
    )
  }

  @Test func whatCannotBeShippedIsNotSoldOut() throws {
    let notice =
      "<div id=outOfStock>This item cannot be shipped to your selected delivery location.</div>"
    let reading = try readAmazon(notice, centre: Self.state("PK"))
    #expect(reading.summary == "no_offer")
    #expect(reading.message == "Amazon does not ship this item to PK.")
    #expect(reading.heading == "Steel Kettle")
  }
}

struct AmazonTests {
  private static let layouts: [(String, String)] = [
    (core("$24.99") + cart, ""),
    (
      cart,
      "<div id=corePriceDisplay_desktop_feature_div>\(price("$39.99", "data-a-strike=true"))\(price("$24.99"))</div>"
    ),
    (
      cart,
      "<div id=corePriceDisplay_mobile_feature_div><span class='a-price priceToPay'><span class=a-offscreen> </span><i>$</i><i>24<i>.</i></i><i>99</i></span></div>"
    ),
    (cart, "<div id=corePrice_desktop>(\(price("$1.25")) / count) \(price("$24.99"))</div>"),
    (cart, "<span id=priceblock_ourprice><span>$</span> <span>24</span> <span>99</span></span>"),
    (
      cart,
      "<div id=corePrice_desktop><p>Was:</p><span class='a-price a-text-price'>$31.00</span>\(price("$24.99"))</div>"
    ),
    (cart, "<div id=corePrice_desktop>\(price("$4.17"))/mo or \(price("$24.99"))</div>"),
    ("<div id=partialStateBuybox>Select a size</div>", "\(price("$24.99")) - \(price("$34.99"))"),
    (
      "<div id=oneTimeBuyBox><b class=a-color-price>$24.99</b>\(cart)</div>",
      "<div id=price><b id=priceblock_snsprice_Based class=a-color-price>$22.49</b></div>"
    ),
    ("<span id=price_inside_buybox>$24.99</span>" + cart, ""),
    (
      "<div id=buyNewSection><span class='a-color-price offer-price'>$24.99</span></div>" + cart, ""
    ),
    (
      "<table><tr class=kindle-price><td class=a-color-price>$24.99</table><input id=one-click-button>",
      ""
    ),
    (
      row("usedAccordionRow", "$11.00", isOpen: true) + row("newAccordionRow_1", "$24.99"),
      core("$11.00")
    ),
    (
      row("snsAccordionRowMiddle", "$22.49", isOpen: true) + row("newAccordionRow_1", "$24.99"),
      core("$22.49")
    ),
    (
      row("primeSavingsUpsellAccordionRow", "$19.99", isOpen: true)
        + row("newAccordionRow_1", "$24.99"), core("$19.99")
    ),
    (row("dealsAccordionRow", "$24.99", isOpen: true) + row("newAccordionRow_1", "$29.99"), ""),
    (
      row("renewedTier2AccordionRow", "$24.99", isOpen: true)
        + row("renewedTier3AccordionRow", "$20.00"), ""
    ),
    (
      "<input id='items[0.base][customerVisiblePrice][amount]' value=24.9899><input id='items[0.base][customerVisiblePrice][currencyCode]' value=USD>"
        + cart, ""
    ),
  ]

  @Test(arguments: layouts)
  func readsOneNewItemBoughtOnce(box: String, centre: String) throws {
    let reading = try readAmazon(box, centre: centre)
    #expect(reading.summary == "in_stock 24.99 USD")
    #expect(reading.sku == "B0KETTLE01")
  }

  @Test(arguments: [
    ("amazon.co.jp", "￥1,980", "1980 JPY"), ("amazon.in", "₹1,29,900.00", "129900.00 INR"),
    ("amazon.ca", "$0.49", "0.49 CAD"),
    ("amazon.com.mx", "$2,281.82", "2281.82 MXN"), ("amazon.se", "1 299,00kr", "1299.00 SEK"),
    ("amazon.com", "EUR22.10", "22.10 EUR"),
    ("amazon.sa", "&rlm;١٤٩٫٠٠&nbsp;ريال", "149.00 SAR"),
    ("amazon.co.za", "R 1 299,00", "1299.00 ZAR"),
    ("amazon.in", "<i class=currencyINR></i> 499.00", "499.00 INR"),
    ("amazon.eg", "جنيه&lrm;350.00", "350.00 EGP"),
  ])
  func readsEveryMarketplace(shop: String, text: String, expected: String) throws {
    #expect(try readAmazon(core(text) + cart, shop: shop).price?.label == expected)
  }

  private static let withoutOffer: [(String, String)] = [
    (
      "<div id=outOfStock>Currently unavailable.<div id=sims-carousel>\(core("$9.99"))\(cart)</div></div>",
      "out_of_stock"
    ),
    (
      "<div id=availability>Temporarily out of stock.</div>" + core("$24.99") + cart,
      "out_of_stock 24.99 USD"
    ),
    ("<div id=unqualifiedBuyBox><span class=a-color-price>$19.00</span></div>", "no_offer"),
    ("<div id=usedOnlyBuybox>\(core("$11.00"))\(cart)</div>", "no_offer"),
    (row("usedAccordionRow", "$11.00", isOpen: true), "no_offer"),
    (row("usedAccordionRow", "$11.00", isOpen: true) + core("$11.00") + cart, "no_offer"),
    (
      "<div id=usedBuySection>Used</div><div id=availability>In Stock</div>" + core("$11.00"),
      "no_offer"
    ),
    ("<div id=price>List Price: $31.00<br>See price in cart</div>" + cart, "no_offer"),
    ("<div id=price>See price in cart + $5.99 shipping</div>" + cart, "no_offer"),
    (
      "<div id=outOfStock>Unavailable</div><div id=similar-item>\(core("$9.99"))\(cart)</div>",
      "out_of_stock"
    ),
    (core("$0.00") + cart, "no_offer"),
  ]

  @Test(arguments: withoutOffer)
  func givesNoPriceThatCannotBePaid(box: String, expected: String) throws {
    #expect(try readAmazon(box).summary == expected)
  }

  @Test func reportsTheOtherAmountsInFieldsOfTheirOwn() throws {
    let terms = """
      <div id=deliveryBlockMessage><span data-csa-c-delivery-price=$4.50>Tuesday</span></div>
      <a id=sellerProfileTriggerId>Kettle Works</a><label id=couponTextpctch1>Apply 5% coupon</label>
      """
    let list =
      "<div id=corePriceDisplay_desktop_feature_div>\(price("$39.99", "data-a-strike=true"))</div>"
    let reading = try readAmazon(
      row("newAccordionRow_0", "$24.99", isOpen: true) + row("usedAccordionRow", "$11.00") + terms,
      centre: list
    )
    #expect(
      [reading.price, reading.listPrice, reading.shipping, reading.usedPrice].map { $0?.amountText }
        == [
          "24.99", "39.99", "4.50", "11.00",
        ]
    )
    #expect(reading.coupon == Coupon(percent: 5, text: "Apply 5% coupon"))
    #expect(reading.seller == "Kettle Works")
    #expect(reading.title == "Steel Kettle")
  }

  @Test func aSearchPageIsNoProduct() throws {
    #expect(
      try read(
        "<h1>Kettles</h1>\(price("$24.99"))\(buyButton)",
        at: "https://www.amazon.com/s?k=kettle"
      ).summary
        == "not_product"
    )
  }

  @Test func readsAWishList() throws {
    let items = """
      <ul id=g-items><li data-itemid=1><a id=itemName_1 title="Steel Kettle" href="/dp/B0KETTLE01/?coliid=1">Steel</a><span id=itemPrice_1>24,99 €</span>
      <li data-itemid=2><a id=itemName_2 href=/dp/0141036141>A Novel</a><li data-itemid=3><span id=itemName_3>Some socks</span></ul>
      <input name=showMoreUrl value="/hz/wishlist/slv/items?paginationToken=abc&amp;lid=L">
      """
    let link = try ShopLink(text: "https://www.amazon.de/hz/wishlist/ls/L")
    let list = PageSource(link: link, bytes: Array(items.utf8)).wishList()
    #expect(
      list.items.map { "\($0.url) \($0.title) \($0.price?.label ?? "-")" } == [
        "https://www.amazon.de/dp/B0KETTLE01 Steel Kettle 24.99 EUR",
        "https://www.amazon.de/dp/0141036141 A Novel -",
      ]
    )
    #expect(list.next == "https://www.amazon.de/hz/wishlist/slv/items?paginationToken=abc&lid=L")
    #expect(
      PageSource(link: link, bytes: Array((items + "<div id=endOfListMarker></div>").utf8))
        .wishList().next == nil
    )
    #expect(
      PageSource(link: link, bytes: Array("<p>This list is private".utf8)).wishList().status
        == .notFound
    )
    #expect(
      PageSource(link: link, bytes: Array("<form action=/errors/validateCaptcha>".utf8)).wishList()
        .status == .blocked
    )
  }
}
