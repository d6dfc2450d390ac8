import ScraperContract
import Testing

extension OtherOffer {
  /// Such as `used 19.00 EUR Acme +3.00 EUR`.
  var summary: String {
    [kind.rawValue, price.label, seller, shipping.map { "+\($0.label)" }].compactMap { $0 }.joined(
      separator: " "
    )
  }
}

struct OfferTests {
  private let price = "<p class=price>€39.90</p>"

  @Test(arguments: [
    ("<p>Member price €34.90</p>", ["member 34.90 EUR"]),
    ("<p>Used from €19.00</p>", ["used 19.00 EUR"]),
    ("<p>Subscribe and save: €35.91</p>", ["subscription 35.91 EUR"]),
    ("<p>Members get €5 off</p>", []),
    ("<p>Other sellers from €42.00</p>", ["other-seller 42.00 EUR"]),
  ])
  func readsOtherOffersInTheText(line: String, offers: [String]) throws {
    let reading = try read(shopPage(price + line))
    #expect(reading.price?.label == "39.90 EUR")
    #expect((reading.offers ?? []).map(\.summary) == offers)
  }

  @Test func readsOtherOffersInTheData() throws {
    let offers = [
      offer("39.90", "InStock", #","seller":{"name":"Example"}"#),
      offer(
        "42.00",
        "InStock",
        #","seller":{"name":"Acme"},"shippingDetails":{"shippingRate":{"value":3}}"#
      ),
      offer("19.00", "InStock", #","itemCondition":"UsedCondition""#),
      offer("12.00", "OutOfStock", #","itemCondition":"UsedCondition""#),
    ]
    let reading = try read(
      shopPage(price, head: product(offers: "[\(offers.joined(separator: ","))]"))
    )
    #expect(
      reading.offers?.map(\.summary) == ["used 19.00 EUR", "other-seller 42.00 EUR Acme +3.00 EUR"]
    )
    #expect(reading.usedPrice?.label == "19.00 EUR")
  }

  @Test(arguments: [
    ("(€2.35 / 100 g)", "2.35 EUR", "100 g"), ("1 l = 23,47 €", "23.47 EUR", "1 l"),
    ("Prix / litre : 23,47 €", "23.47 EUR", "litre"),
  ])
  func readsThePricePerUnit(line: String, amount: String, unit: String) throws {
    let reading = try read(shopPage(price + "<p>\(line)</p>"))
    #expect(reading.price?.label == "39.90 EUR")
    #expect(reading.unitPrice?.price.label == amount)
    #expect(reading.unitPrice?.unit == unit)
  }

  @Test func saysWhatEachCandidateIs() throws {
    let lines = [
      "<s>€49.90</s>", "€23.47 / l", "€3.50 per month", "Shipping: €4.95", "€33.25 ex VAT",
    ]
    let page = shopPage(price + lines.map { "<p>\($0)</p>" }.joined())
    let candidates = try #require(try read(page, explains: true).candidates)
    let expected: [String: PriceCandidate.Kind] = [
      "€39.90": .price, "€49.90": .listPrice, "€23.47": .perUnit, "€3.50": .instalment,
      "€4.95": .shipping,
      "€33.25": .beforeTax, "€7.50": .otherProduct, "€112.40": .cartTotal,
    ]
    for (text, kind) in expected {
      #expect(candidates.first { $0.text == text }?.kind == kind, "\(text)")
    }
  }
}
