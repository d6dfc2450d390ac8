import ScraperContract
import Testing

struct VisibleTextTests {
  @Test(arguments: [
    "<p class=price>€39.90</p>",
    "<p><span class=x9f>€39.90</span></p>",
    "<p class=price><del>€49.90</del> <ins>€39.90</ins></p>",
    "<p><span class=old-price>€49.90</span><span class=price>€39.90</span></p>",
    "<p>Was €49.90 Now €39.90</p>",
    "<p>€39.90 RRP €49.90</p>",
    "<p><span>€49.90</span> <span>€39.90</span></p>",
    "<table><tr><td>List price:<td>€49.90<tr><td>Our price:<td>€39.90<tr><td>You save:<td>€10.00</table>",
    "<p>Regular price €49.90</p><p>Sale price €39.90</p>",
    "<p>Regular price €39.90</p>",
    "<p class=price>€23.47 / kg</p><p class=price>€39.90</p>",
    "<p class=price>€39.90 <small>(€23.47/l)</small></p>",
    "<p>3 x €13.30</p><p>€39.90</p>",
    "<p class=price>€3.50/month</p><p class=price>€39.90</p>",
    "<p class=price>€33.25 ex VAT €39.90 inc VAT</p>",
    "<p class=price>netto 33,25 €</p><p class=price>brutto 39,90 €</p>",
    "<p class=price>€39.90 excl. VAT</p>",
    "<p><span class=price-old>39.90€</span></p><p class=price>Ex tax: 33.25€</p>",
    "<p class=price>39,90 € inkl. MwSt., zzgl. 4,95 € Versand</p>",
    "<p>Shipping: €4.95</p><p>€39.90</p>",
    "<p>De 49,90 € por 39,90 €</p>",
    "<p class=price>€36.27 (incl. VAT €39.90)</p>",
    "<p class=price>€39.90 <span>FREE UK delivery</span></p>",
    "<p>Price including delivery: €39.90</p>",
    "<div class=price-and-delivery><p class='price non-member-price'>€39.90</p></div>",
    "<p>Free delivery from €50.00</p><p>€39.90</p>",
    "<p class=price>Save €10.00</p><p class=price>€39.90</p>",
    "<p class=price>Members: €34.90</p><p class=price>€39.90</p>",
    "<p class=price style='display: none'>€19.90</p><p class=price>€39.90</p>",
    "<p class=price>€39.90 – €59.90</p>",
    "<p class=price>39,90 – 59,90 €</p>",
    "<div class=price><span>39</span><sup>90</sup><span>€</span></div>",
    "<p><span>4.5</span> <span>€ 39.90</span></p>",
    "<p class=price>€39.90</p><select><option>Gift wrap (+€3.00)<option>Large (+€8.00)</select>",
  ])
  func tellsThePriceFromItsNeighbours(box: String) throws {
    let reading = try read(shopPage(box))
    #expect(reading.summary == "in_stock 39.90 EUR")
    #expect(reading.evidence?.source == .visibleText)
  }

  @Test func learnsStruckClassesFromTheStyleSheet() throws {
    let page = shopPage(
      "<p class=a1b>€49.90</p><p>Spring offer</p><p class=c2d>€39.90</p>",
      head: "<style>.a1b{text-decoration:line-through}</style>"
    )
    let reading = try read(page)
    #expect(reading.price?.label == "39.90 EUR")
    #expect(reading.listPrice?.label == "49.90 EUR")
  }

  @Test(arguments: [
    ("<p>Out of stock</p>", "", "out_of_stock"),
    ("", "<button type=submit disabled>Sold out</button>", "out_of_stock"),
    ("<p>Nicht lieferbar</p>", "<button disabled>In den Warenkorb</button>", "out_of_stock"),
    ("<p>Availability: Out of stock</p>", buyButton, "out_of_stock"),
    ("<p>Out of stock</p><a href=/pay>Buy now, pay later</a>", "", "out_of_stock"),
    ("<p hidden>Out of stock</p>", "", "in_stock"),
    ("<span class=badge>Sold out</span>", buyButton, "in_stock"),
    (
      "<select><option>S, sold out<option>M</select>", "<button disabled>Add to cart</button>",
      "in_stock"
    ),
    ("<p>Not available for store pickup</p>", "", "in_stock"),
    ("<p class=stock>No longer in stock</p>", "", "out_of_stock"),
    ("<p class=stock>Not currently available</p>", "", "out_of_stock"),
    ("<p class='error -hide'>No longer available</p>", buyButton, "in_stock"),
    ("<a href=/kettle-red><span>Red</span> <span>Out of stock</span></a>", buyButton, "in_stock"),
    ("<script>page = {product_instock: ['0']}</script>", "", "out_of_stock"),
    ("<script>sizes = [{inStock: false}, {inStock: true}]</script>", "", "in_stock"),
  ])
  func readsTheStockStatus(notice: String, button: String, status: String) throws {
    #expect(
      try read(shopPage("<p class=price>€39.90</p>" + notice, button: button)).summary
        == "\(status) 39.90 EUR"
    )
  }

  @Test(arguments: [
    "", "<p>Price on request</p>", "<div class=price></div><p>Free shipping with $35 orders*</p>",
    "<p>Free delivery on $35+</p>", "<p class=price><del>€49.90</del></p>",
    "<p class=price>€0.00</p>",
    "<div><b class=price></b> <span>RRP €49.90</span></div>",
  ])
  func takesNoOtherAmountWhenThePriceIsMissing(box: String) throws {
    #expect(try read(shopPage(box)).price == nil)
  }

  @Test func refusesListsAndArticles() throws {
    let rows = (1...6).map {
      "<li><a href=/kettle-\($0)>Kettle number \($0)</a><p class=price>€\($0)9.00</p>\(buyButton)"
    }
    #expect(
      try read("<title>Kettles</title><h1>Kettles</h1><ul>\(rows.joined())</ul>").status
        == .notProduct
    )
    let story =
      "<p>We tried a dozen kettles over one long winter, and the best of them cost €39.90, which surprised everyone who took part.</p>"
    #expect(
      try read("<title>The best kettles</title><h1>The best kettles</h1>\(story)").status
        == .notProduct
    )
  }

  @Test func explainsWithSelectorsThatReadTheCandidateAgain() throws {
    let page = shopPage("<p><s>€49.90</s> <span>€39.90</span></p>")
    let candidates = try #require(try read(page, explains: true).candidates)
    #expect(candidates.first?.text == "€39.90")
    let reasons = try #require(candidates.first { $0.text == "€49.90" }).reasons
    #expect(reasons.contains { $0.hasPrefix("-") && $0.hasSuffix(" a former or list price") })
    for candidate in candidates {
      let selector = try #require(candidate.selector)
      let again = try read(page, selector: selector)
      #expect(again.price?.amount == candidate.amount)
      #expect(again.evidence?.source == .selector)
    }
  }

  @Test func aSelectorThatStopsMatchingGivesNoPrice() throws {
    let reading = try read(shopPage("<p class=price>€39.90</p>"), selector: ".gone")
    #expect(reading.summary == "error")
    #expect(reading.cause == .selectorUnmatched)
  }
}
