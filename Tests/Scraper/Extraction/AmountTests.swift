import Extraction
import Money
import ScraperContract
import ShopLink
import TestSupport
import Testing

struct AmountTests {
  private func price(
    _ markup: String,
    at url: String = kettleURL,
    language: String = "en"
  ) throws -> ShownPrice? {
    try read(
      "<html lang=\(language)><h1>Kettle</h1><div id=p>\(markup)</div>",
      at: url,
      selector: "#p"
    ).price
  }

  @Test(arguments: [
    ("1.299,00 €", "1299.00 EUR"), ("1&nbsp;299,00 zł", "1299.00 PLN"),
    ("CHF 1'299.00", "1299.00 CHF"),
    ("CHF 1’299.–", "1299.00 CHF"),
    ("₹1,29,900", "129900.00 INR"), ("Rs.75", "75.00 INR"), ("19€99", "19.99 EUR"),
    ("19<sup>€99</sup>", "19.99 EUR"),
    ("$19<sup>99</sup>", "19.99 USD"), ("$19⁹⁹", "19.99 USD"),
    ("<b>1.299</b><sup>,95</sup> €", "1299.95 EUR"),
    ("<div>19,</div><div>99</div><div>€</div>", "19.99 EUR"), ("١٬٢٩٩٫٥٠ ر.س", "1299.50 SAR"),
    ("&rlm;۴۹ د.إ&lrm;", "49.00 AED"),
    ("KWD 12.500", "12.500 KWD"), ("1,234.567 BHD", "1234.567 BHD"), ("１，９８０円", "1980 JPY"),
    ("$.75", "0.75 USD"),
    ("0,125 €", "0.125 EUR"), ("50,- Kč", "50.00 CZK"), ("NZD $100.70", "100.70 NZD"),
    ("$25 CAD", "25.00 CAD"),
    ("R$ 1.234,56", "1234.56 BRL"),
    ("-20% 39,90 €", "39.90 EUR"), ("2 for £5.50", "5.50 GBP"), ("26 – 50 €", "26.00 EUR"),
    ("35€ 29€", "35.00 EUR"),
    ("<del>€30</del> €25", "25.00 EUR"), ("12.03.2024: 8 €", "8.00 EUR"), ("49.90", "49.90 ?"),
    ("35€ 24 months", "35.00 EUR"), ("$54K", "54000.00 USD"), ("£1.2M", "1200000.00 GBP"),
    ("£2.475", "2.475 GBP"),
    ("19 dollars and 99 cents", "19.99 USD"), ("$19 and 5 cents", "19.05 USD"),
    ("&dollar;12", "12.00 USD"),
    ("12&comma;34 &euro;", "12.34 EUR"), ("&#128;5", "5.00 EUR"), ("&#x80;5", "5.00 EUR"),
    ("<!-- €9 --!>€5<!-- -->", "5.00 EUR"), ("<s><p>$99</p></s><p>$79</p>", "79.00 USD"),
  ])
  func readsAmounts(markup: String, expected: String) throws {
    #expect(try price(markup)?.label == expected)
  }

  @Test(arguments: ["40% off", "0,00 €", "Call us", "12.03.2024", "99999999999999999999 €"])
  func findsNoPrice(markup: String) throws {
    #expect(try price(markup) == nil)
  }

  @Test(arguments: [
    ("$20", "shop.example.ca", "en", "CAD"), ("$20", "shop.example", "en-AU", "AUD"),
    ("$20", "shop.example", "es", nil),
    ("$20", "shop.example/en-nz", "en", "NZD"), ("20 kr", "shop.example.no", "en", "NOK"),
    ("20 kr", "shop.example", "da", "DKK"),
    ("20 kr", "shop.example", "en", nil), ("¥20", "shop.example", "ja", "JPY"),
    ("¥20", "shop.example.cn", "zh", "CNY"),
  ])
  func settlesSharedSymbols(markup: String, host: String, language: String, code: String?) throws {
    #expect(
      try price(markup, at: "https://\(host)/kettle", language: language)?.currency?.code == code
    )
  }

  @Test func readsBackAnyAmountInAnyStyle() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<400 {
      let cents = random.int(1...random.pick([999, 99_999, 999_999_999]))
      let (group, point) = random.pick([
        (",", "."), (".", ","), (" ", ","), ("\u{202F}", ","), ("'", "."), ("", "."), ("", ","),
      ])
      let digits = Array(String(cents / 100))
      let whole = digits.indices.map {
        ($0 > 0 && (digits.count - $0).isMultiple(of: 3) ? group : "") + String(digits[$0])
      }.joined()
      let fraction = String(100 + cents % 100).dropFirst()
      let number =
        whole
        + random.pick([
          "\(point)\(fraction)", "<sup>\(fraction)</sup>", "<i>\(point)</i><i>\(fraction)</i>",
        ])
      let markup = random.pick([
        "€\(number)", "\(number) €", "EUR \(number)", "<b>\(number)</b><b>€</b>",
      ])
      #expect(
        try price(markup) == ShownPrice(Amount(millionths: Int64(cents) * 10_000), .euro),
        "\(markup)"
      )
    }
  }
}
