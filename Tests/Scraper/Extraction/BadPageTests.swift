import Extraction
import ScraperContract
import ShopLink
import TestSupport
import Testing

struct BadPageTests {
  private let page = shopPage(
    "<p class=price>€1,299.90</p>",
    head: product(offers: offer("1299.90"))
  )

  private func reading(_ bytes: some Sequence<UInt8>, at url: String = kettleURL) throws -> Reading
  {
    try PageSource(link: ShopLink(text: url), bytes: Array(bytes)).reading(
      ReadingOptions(explains: true)
    )
  }

  @Test(arguments: [
    (
      "<form action=/errors/validateCaptcha>", 200, ReadingStatus.blocked,
      FailureCause?.some(.captcha)
    ),
    ("<script>window._cf_chl_opt={}</script>", 403, .blocked, .challenge),
    ("<script src=https://ct.captcha-delivery.com/c.js></script>", 403, .blocked, .captcha),
    ("<title>Access Denied</title><p>Reference 18", 200, .blocked, .refused),
    ("<script src=https://ct.captcha-delivery.com/i.js></script>", 403, .blocked, .challenge),
    ("Rejected", 430, .blocked, .refused),
    ("<div id=app></div><script src=app.js></script>", 200, .notProduct, .needsJavaScript),
    (
      "<h1>We'll be back soon</h1><p>Here is a voucher for your patience: <b class=price>€10</b>",
      200, .error,
      .httpStatus
    ),
    ("Slow down", 429, .blocked, .rateLimited), ("Back soon", 503, .error, .httpStatus),
    ("Gone", 410, .notFound, nil),
    ("<title>Page not found</title><p>Sorry", 200, .notFound, nil), ("", 200, .error, .emptyPage),
  ])
  func namesTheRefusal(
    markup: String,
    code: Int,
    status: ReadingStatus,
    cause: FailureCause?
  ) throws {
    let reading = try read(markup, status: code)
    #expect(reading.status == status)
    #expect(reading.cause == cause)
  }

  @Test func anErrorStatusNeverCarriesAPrice() throws {
    #expect(try read(page, status: 404).summary == "not_found")
    #expect(try read(page, status: 500).summary == "error")
    #expect(
      try read("Sorry", at: "https://www.amazon.it/dp/B0KETTLE01", status: 503).summary == "blocked"
    )
  }

  @Test func aGuardsScriptOnARealPageIsNoBlock() throws {
    #expect(
      try read(page + "<script src=https://ct.captcha-delivery.com/c.js></script>").status
        == .inStock
    )
  }

  @Test func aPageCutAnywhereGivesTheRightPriceOrNone() throws {
    let plain = shopPage("<p class=price>€<b>1,299</b><sup>90</sup></p>")
    for markup in [page, plain] {
      for length in 0...markup.utf8.count {
        let price = try reading(markup.utf8.prefix(length)).price
        #expect(price == nil || price?.amountText == "1299.90", "cut at \(length)")
      }
    }
  }

  @Test func damagedPagesStillGetAStatus() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<200 {
      var bytes = Array(page.utf8)
      for _ in 0..<random.int(1...40) {
        bytes[random.int(0...bytes.count - 1)] = random.pick(
          Array("<>\"'{}[]\\,.09€&".utf8) + [0, 0x7F, 0xFF]
        )
      }
      let reading = try reading(bytes)
      #expect((reading.price == nil) == (reading.evidence == nil))
      #expect(reading.status != .inStock || reading.price != nil)
    }
    #expect(try reading((0..<50_000).map { _ in UInt8(random.int(0...255)) }).status == .notProduct)
  }

  @Test func deepNestingIsAnErrorNotACrash() throws {
    #expect(try read(String(repeating: "<div>", count: 100_000)).cause == .tooLarge)
    #expect(
      try read(shopPage("", head: jsonLD(String(repeating: "[", count: 100_000)))).price == nil
    )
  }
}
