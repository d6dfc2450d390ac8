import Extraction
import Money
import ScraperContract
import ShopLink
import Testing

let kettleURL = "https://shop.example/steel-kettle"
let buyButton = "<button type=submit>Add to cart</button>"

func read(
  _ markup: String,
  at url: String = kettleURL,
  status: Int = 200,
  selector: String? = nil,
  explains: Bool = false,
  variant: String? = nil
) throws -> Reading {
  var options = try ReadingOptions(explains: explains, selector: selector)
  options.variant = variant
  let page = try PageSource(
    link: ShopLink(text: url),
    bytes: Array(markup.utf8),
    status: status,
    contentType: "text/html; charset=utf-8"
  )
  let reading = page.reading(options)
  // Without the details the page is parsed more sparingly, which must change nothing else.
  options.wantsDetails = false
  let brief = page.reading(options)
  #expect(brief.summary == reading.summary)
  #expect(brief.confidence == reading.confidence)
  #expect(brief.offers == reading.offers)
  #expect(brief.variants == reading.variants)
  return reading
}

/// A product page with a cart, a banner and related products, whose amounts are all traps.
func shopPage(
  _ box: String,
  head: String = "",
  button: String = buyButton,
  language: String = "en"
) -> String {
  let cards = [("mug", "7.50"), ("tray", "18.00"), ("teapot", "33.00")].map { name, price in
    "<div class=c1><a href=/\(name)><img src=\(name).jpg>A fine \(name)</a><span class=price>€\(price)</span>\(buyButton)</div>"
  }
  return """
    <!doctype html><html lang=\(language)><head><title>Steel Kettle 1.7 l | Example Shop</title>\(head)</head><body>
    <header><p>Free shipping on orders over €60</p><div class=minicart><span class=price>€112.40</span></div></header>
    <main><div><h1>Steel Kettle 1.7 l</h1>\(box)\(button)</div>
    <p>Boils a litre in three minutes, and keeps it warm for half an hour. The filter comes out for cleaning.</p>
    <div>\(cards.joined())</div></main><footer>Gift cards from €10</footer></body></html>
    """
}

func jsonLD(_ json: String) -> String { "<script type=\"application/ld+json\">\(json)</script>" }

func product(offers: String) -> String {
  jsonLD(
    #"{"@context":"https://schema.org","@type":"Product","name":"Steel Kettle 1.7 l","sku":"K-17","offers":\#(offers)}"#
  )
}

func offer(_ price: String, _ availability: String = "InStock", _ more: String = "") -> String {
  #"{"@type":"Offer","price":"\#(price)","priceCurrency":"EUR","availability":"https://schema.org/\#(availability)"\#(more)}"#
}

extension ShownPrice {
  var label: String { "\(amountText) \(currency?.code ?? "?")" }
}

extension Reading {
  /// Such as `in_stock 12.99 EUR`.
  var summary: String { status.rawValue + (price.map { " \($0.label)" } ?? "") }
}
