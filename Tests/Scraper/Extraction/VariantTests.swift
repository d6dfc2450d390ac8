import ScraperContract
import Testing

struct VariantTests {
  private static func size(
    _ name: String,
    _ price: String,
    _ availability: String = "InStock"
  ) -> String {
    offer(price, availability, #","name":"\#(name)","sku":"K-\#(name)","url":"?size=\#(name)""#)
  }

  private func page(showing shown: String, _ offers: String...) -> String {
    shopPage(
      "<p class=price>\(shown)</p>",
      head: product(offers: "[\(offers.joined(separator: ","))]")
    )
  }

  private let small = size("S", "20.00")
  private let large = size("L", "30.00")

  @Test func listsEveryVariantAndNamesTheOneThatWasRead() throws {
    let reading = try read(page(showing: "€30.00", Self.size("S", "20.00", "OutOfStock"), large))
    #expect(reading.summary == "in_stock 30.00 EUR")
    #expect(reading.variant == "K-L")
    #expect(reading.title == "Steel Kettle 1.7 l – L")
    #expect(reading.heading == "Steel Kettle 1.7 l")
    #expect(reading.variants?.map(\.name) == ["S", "L"])
    #expect(reading.variants?.map(\.url) == ["\(kettleURL)?size=S", "\(kettleURL)?size=L"])
    #expect(reading.variants?.map(\.price?.label) == ["20.00 EUR", "30.00 EUR"])
    #expect(reading.variants?.map(\.status) == [.outOfStock, .inStock])
  }

  @Test func aPinnedVariantIsReadWhicheverTheShopShows() throws {
    let soldOut = page(showing: "€30.00", Self.size("S", "20.00", "OutOfStock"), large)
    #expect(try read(soldOut, variant: "K-S").summary == "out_of_stock 20.00 EUR")
    #expect(
      try read(page(showing: "€20.00", small, large), variant: "K-L").summary
        == "in_stock 30.00 EUR"
    )
    #expect(try read(page(showing: "€20.00", small, large), variant: "K-L").variant == "K-L")
  }

  @Test func theCheapestInStockIsReadWhicheverThatIs() throws {
    let medium = Self.size("M", "25.00")
    let soldOut = Self.size("S", "20.00", "OutOfStock")
    let reading = try read(
      page(showing: "€30.00", soldOut, medium, large),
      variant: "cheapest-in-stock"
    )
    #expect(reading.summary == "in_stock 25.00 EUR")
    #expect([reading.variant, reading.title] == ["cheapest-in-stock", "Steel Kettle 1.7 l"])
    #expect(
      try read(page(showing: "€30.00", small, medium, large), variant: "cheapest-in-stock").summary
        == "in_stock 20.00 EUR"
    )
    let none = page(showing: "€30.00", soldOut, Self.size("L", "30.00", "OutOfStock"))
    #expect(try read(none, variant: "cheapest-in-stock").status == .outOfStock)
  }

  @Test func theLinkBeatsThePin() throws {
    let reading = try read(
      page(showing: "€20.00", small, large),
      at: "\(kettleURL)?size=L",
      variant: "K-S"
    )
    #expect(reading.summary == "in_stock 30.00 EUR")
    #expect(reading.variant == "K-L")
  }

  @Test func aPinnedVariantThatIsGoneHasNoPrice() throws {
    let reading = try read(page(showing: "€30.00", large), variant: "K-S")
    #expect(reading.summary == "out_of_stock")
    #expect(reading.variant == "K-S")
    #expect(reading.evidence == nil)
  }

  @Test func aPinnedVariantIsUnsureOnAPageThatNamesNone() throws {
    let reading = try read(page(showing: "€30.00", offer("30.00")), variant: "K-S")
    #expect(reading.variant == "K-S")
    #expect(try #require(reading.confidence) < 0.8)
  }

  @Test func theNamedVariantIsReadWithTheTaxThatItsDataLeavesOut() throws {
    let page = page(showing: "23,80 €", Self.size("XS", "10.00"), small)
    #expect(try read(page, at: "\(kettleURL)?size=S").summary == "in_stock 23.80 EUR")
  }

  @Test func aPinnedVariantIsSureWhereTheTextShowsNoneOfThem() throws {
    let sizes = [Self.size("M", "25.00"), large, Self.size("XL", "35.00"), small].joined(
      separator: ","
    )
    let reading = try read(shopPage("", head: product(offers: "[\(sizes)]")), variant: "K-L")
    #expect(reading.summary == "in_stock 30.00 EUR")
    #expect(try #require(reading.confidence) > 0.8)
  }

  @Test func readsTheVariantsInAMenu() throws {
    let options =
      "<option value=''>Choose<option>1 l (€20.00)<option>2 l (€30.00)<option>3 l - sold out"
    let page = shopPage("<p class=price>€20.00</p><select name=size>\(options)</select>")
    let reading = try read(page)
    #expect(reading.summary == "in_stock 20.00 EUR")
    #expect(reading.variant == nil)
    #expect(reading.variants?.map(\.id) == ["1 l", "2 l", "3 l"])
    #expect(reading.variants?.map(\.price?.label) == ["20.00 EUR", "30.00 EUR", nil])
    #expect(try read(page, variant: "2 l").summary == "in_stock 30.00 EUR")
    #expect(try read(page, variant: "3 l").status == .outOfStock)
  }

  @Test func aSurchargeInAMenuIsNoPrice() throws {
    let page = shopPage(
      "<p class=price>€20.00</p><select name=size><option>S<option>L (+€4.00)</select>"
    )
    #expect(try read(page).variants?.map(\.price) == [nil, nil])
    #expect(try #require(try read(page, variant: "L").confidence) < 0.8)
  }

  @Test func aSaleOnThePinnedVariantBeatsItsStaleData() throws {
    let sale = page(showing: "<s>€20.00</s> €15.00", small, large)
    #expect(try read(sale, variant: "K-S").summary == "in_stock 15.00 EUR")
  }

  @Test func onePriceForEverySizeIsNoVariants() throws {
    let reading = try read(page(showing: "€20.00", Self.size("M", "20.00", "OutOfStock"), small))
    #expect(reading.summary == "in_stock 20.00 EUR")
    #expect(reading.variant == nil)
    #expect(reading.variants?.count == 2)
  }

  @Test func readsTheVariantInTheFragment() throws {
    let offers = [("3m", "699"), ("5m", "849")].map {
      offer($1, "InStock", #","url":"/kettle-\#($0)#/size-\#($0)""#)
    }
    let reading = try read(
      page(showing: "€699.00", offers[0], offers[1]),
      at: "\(kettleURL)#/size-5m"
    )
    #expect(reading.summary == "in_stock 849.00 EUR")
  }

  @Test(
    arguments: [
      (
        #"{"id":"K-1","size":{"eu":"38","uk":"5"}},{"id":"K-2","size":{"eu":"39","uk":"6"}}"#,
        ["38", "39"]
      ),
      (
        #"{"code":"K-1","name":"Kettle","color":"Red"},{"code":"K-2","name":"Kettle","color":"Blue"}"#,
        ["Red", "Blue"]
      ),
      (#"{"id":"K-1","stock":1},{"id":"K-2","size":"M"}"#, [nil, nil]),
    ] as [(String, [String?])]
  )
  func variantsWithoutNamesAreNamedByThePagesScripts(state: String, names: [String?]) throws {
    let offers = ["K-1", "K-2"].map { offer("20.00", "InStock", #","sku":"\#($0)""#) }
    let html =
      page(showing: "€20.00", offers[0], offers[1]) + "<script>var units = [\(state)]</script>"
    #expect(try read(html).variants?.map(\.name) == names)
  }
}
