import ScraperContract
import Testing

struct StructuredDataTests {
  private static let name = #""name":"Steel Kettle 1.7 l""#

  @Test(arguments: [
    product(offers: offer("39.90")),
    product(offers: offer("39,90 €")),
    product(
      offers: #"{"@type":"AggregateOffer","lowPrice":39.9,"highPrice":59,"priceCurrency":"EUR"}"#
    ),
    product(
      offers:
        "[\(offer("19.00", "InStock", #","itemCondition":"UsedCondition""#)),\(offer("39.90"))]"
    ),
    product(offers: "[\(offer("29.90", "OutOfStock")),\(offer("49.90")),\(offer("39.90"))]"),
    product(
      offers:
        #"{"priceSpecification":[{"price":49.9,"priceType":"https://schema.org/ListPrice"},{"price":39.9,"priceCurrency":"EUR"}]}"#
    ),
    jsonLD(
      ##"{"@graph":[{"@type":"WebPage"},{"@type":["Product"],\##(name),"offers":{"@id":"#o"}},{"@id":"#o","price":39.9,"priceCurrency":"EUR"}]}"##
    ),
    jsonLD(
      #"{"@type":"ProductGroup",\#(name),"hasVariant":[{"@type":"Product","offers":\#(offer("39.90"))}]}"#
    ),
    jsonLD(
      "// theme\n{'@type':'Product',\(name),\"description\":\"a 9\" lid\nand more\",offers:{price:39.90,priceCurrency:'EUR',},};"
    ),
    jsonLD(#"{"@type":"Product","name":"A fine mug","offers":\#(offer("7.50"))}"#)
      + product(offers: offer("39.90")),
  ])
  func readsJSONLD(head: String) throws {
    let reading = try read(shopPage("", head: head))
    #expect(reading.summary == "in_stock 39.90 EUR")
    #expect(reading.evidence?.source == .jsonLD)
  }

  @Test(arguments: [
    (
      "<div itemscope itemtype=https://schema.org/Offer><meta itemprop=price content=39.90><meta itemprop=priceCurrency content=EUR></div>",
      Evidence.Source.microdata
    ),
    (
      "<div typeof=schema:Offer><i property=schema:price content=39.90></i><i property=schema:priceCurrency content=EUR></i></div>",
      .microdata
    ),
    (
      "<meta property=product:price:amount content=49.90><meta property=product:sale_price:amount content=39.90><meta property=product:price:currency content=EUR>",
      .openGraph
    ),
    ("<span data-price-type=finalPrice data-price-amount=39.9></span>", .embeddedData),
    (
      #"<div id=product-details data-product='{"price_amount":39.9,"availability":"available"}'></div>"#,
      .embeddedData
    ),
    (
      #"<p>39,90 €</p><script id=__NEXT_DATA__ type=application/json>{"props":{"item":{\#(name),"price":{"centAmount":3990}}}}</script>"#,
      .visibleText
    ),
  ])
  func readsOtherSources(box: String, source: Evidence.Source) throws {
    let reading = try read(shopPage(box))
    #expect(reading.summary == "in_stock 39.90 EUR")
    #expect(reading.evidence?.source == source)
  }

  @Test func findsAProductThatIsAnotherItemsProperty() throws {
    let price =
      "<p itemprop=offers itemscope itemtype=/Offer><meta itemprop=price content=39.90></p>"
    let item = "<div itemprop=product itemscope itemtype=https://schema.org/Product>\(price)</div>"
    #expect(try read(shopPage(item)).evidence?.source == .microdata)
  }

  @Test func readsAnAppsStateWhenTheTextHasNoPrice() throws {
    let state =
      #"<script type=application/json>{"page":{\#(Self.name),"price":{"amount":39.9,"currencyCode":"EUR"}}}</script>"#
    #expect(try read(shopPage("", head: state)).evidence?.source == .embeddedData)
    #expect(try read(shopPage("", head: state)).summary == "in_stock 39.90 EUR")
  }

  @Test func readsStateThatIsEscapedInsideAString() throws {
    let state =
      #"{\"title\":\"Steel Kettle 1.7 l\",\"price\":{\"current\":29.99,\"shown\":\"$29.99\"}}"#
    let page =
      "<title>Steel Kettle 1.7 l</title><h1>Steel Kettle 1.7 l</h1><script>load(\"\(state)\")</script>"
    #expect(
      try read(page + buyButton, at: "https://shop.example/p/kettle").summary
        == "in_stock 29.99 USD"
    )
  }

  @Test func theTextTellsThatThreeDecimalsAreMeant() throws {
    let data = product(offers: #"{"price":2.475,"priceCurrency":"GBP"}"#)
    #expect(try read(shopPage("<p class=price>£2.475</p>", head: data)).price?.label == "2.475 GBP")
  }

  @Test func anOfferIsNotTheNamedVariantJustBecauseItHasALink() throws {
    let offers = "[\(offer("49.90", "InStock", #","url":"/steel-kettle""#)),\(offer("39.90"))]"
    #expect(
      try read(shopPage("<p class=price>€39.90</p>", head: product(offers: offers))).price?.label
        == "39.90 EUR"
    )
  }

  @Test func aDataLayerDecidesBetweenTwoAmountsButIsUnsureAlone() throws {
    let layer =
      "<script>dataLayer.push({ecommerce:{detail:{products:[{name:'Steel Kettle 1.7 l',price:'39.90'}]}}})</script>"
    #expect(
      try read(shopPage("<p>€12.00</p><p>and</p><p>€39.90</p>", head: layer)).price?.label
        == "39.90 EUR"
    )
    #expect(try read(shopPage("", head: layer)).confidence ?? 0 < 0.8)
  }

  @Test(arguments: [
    ("49.90", "<p class=price><s>€49.90</s> €39.90</p>"),
    ("49.90", "<p><span>€49.90</span> <span>-20%</span> <span>€39.90</span></p>"),
    ("49.90", "<p class=price>€39.90</p>"), ("3990", "<p class=price>€39.90</p>"),
    ("33.25", "<p class=price>€39.90</p><p>€33.25 ex VAT</p>"),
    ("33.25", "<p class=price>€39.90</p>"),
    ("34.90", "<p class=price>Club price €34.90</p><p class=price>€39.90</p>"),
  ])
  func thePageWinsOverStaleData(stated: String, box: String) throws {
    #expect(
      try read(shopPage(box, head: product(offers: offer(stated)))).price?.label == "39.90 EUR"
    )
  }

  @Test(arguments: [
    "<p>Comes with a spare filter that is worth €12.00 by itself</p>", "<p class=price>€2.00</p>",
    "<p class=price>€33.25 ex VAT</p>",
    "<p><b>€35.00</b></p><p>Kettle</p><p>€39.90</p>",
  ])
  func dataWinsOverStrayAmounts(box: String) throws {
    #expect(
      try read(shopPage(box, head: product(offers: offer("39.90")))).price?.label == "39.90 EUR"
    )
  }

  private static let shopify = """
    <script>window.ShopifyAnalytics = {meta: {}}; window.ShopifyAnalytics.meta.currency = 'EUR';
    var meta = {"product":{"id":77,"variants":[{"id":111,"price":3990,"sku":"K-S"},{"id":222,"price":5990,"sku":"K-L"}]}};</script>
    <script type=application/json>{"variants":[{"id":111,"available":true},{"id":222,"available":false}]}</script>
    """
  private static let wooCommerce = """
    <form data-product_variations='[{"attributes":{"attribute_size":"s"},"display_price":39.9,"is_in_stock":true},
    {"attributes":{"attribute_size":"l"},"display_price":59.9,"is_in_stock":false}]'></form>
    """
  private static let linked = product(
    offers:
      "[\(offer("39.90", "InStock", #","url":"?size=s""#)),\(offer("59.90", "SoldOut", #","url":"?size=l""#))]"
  )

  @Test(arguments: [
    (shopify, "variant=222"), (wooCommerce, "attribute_size=l"), (linked, "size=l"),
  ])
  func readsTheVariantThatTheLinkNames(data: String, query: String) throws {
    let page = shopPage("<p class=price>€39.90</p>" + data)
    #expect(try read(page).summary == "in_stock 39.90 EUR")
    #expect(try read(page, at: "\(kettleURL)?\(query)").summary == "out_of_stock 59.90 EUR")
  }

  @Test func theSKUDoesNotFollowTheDefaultVariant() throws {
    let offers =
      "[\(offer("39.90", "InStock", #","sku":"K-17""#)),\(offer("59.90", "InStock", #","sku":"K-20""#))]"
    #expect(try read(shopPage("", head: product(offers: offers))).sku == nil)
    #expect(try read(shopPage("", head: product(offers: offer("39.90")))).sku == "K-17")
    #expect(try read(shopPage(Self.shopify)).sku == "77")
    #expect(try read(shopPage(Self.shopify), at: "\(kettleURL)?variant=222").sku == "K-L")
  }

  @Test func readsTheDetails() throws {
    let head = jsonLD(
      """
      [{"@type":"Product",\(Self.name),"description":"<p>Fast &amp;amp; quiet.</p>","brand":{"name":"Acme"},"gtin13":"4006381333931",
      "image":["/a.jpg",{"url":"//cdn.example/b.jpg"},"javascript:x"],"offers":\(offer("39.90"))},
      {"@type":"BreadcrumbList","itemListElement":[{"name":"Home"},{"item":{"name":"Kitchen"}},{"name":"Kettles"},{\(Self.name)}]}]
      """
    )
    let reading = try read(shopPage("", head: head))
    #expect(reading.title == "Steel Kettle 1.7 l")
    #expect(reading.description == "Fast & quiet.")
    #expect(reading.category == "Kitchen > Kettles")
    #expect(reading.images == ["https://shop.example/a.jpg", "https://cdn.example/b.jpg"])
    #expect(reading.brand == "Acme")
    #expect(reading.gtin == "4006381333931")
    #expect(try read(shopPage("", head: head.replacing("931", with: "932"))).gtin == nil)
  }
}
