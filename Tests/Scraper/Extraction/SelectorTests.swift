import Extraction
import ScraperContract
import ShopLink
import Testing

struct SelectorTests {
  private let page = shopPage("<p class=price>€39.90</p><p class=club>Members: €34.90</p>")

  @Test func furtherSelectorsAreAnsweredApartAndInOrder() throws {
    var options = try ReadingOptions()
    options.furtherSelectors = [".club", "a >", ".gone", "h1 + p"]
    let reading = try PageSource(link: ShopLink(text: kettleURL), bytes: Array(page.utf8)).reading(
      options
    )
    let selected = try #require(reading.selected)
    #expect(reading.summary == "in_stock 39.90 EUR")
    #expect(selected.map(\.selector) == options.furtherSelectors)
    #expect(selected.map(\.price?.label) == ["34.90 EUR", nil, nil, "39.90 EUR"])
    #expect(selected.map(\.cause) == [nil, .invalidSelector, .selectorUnmatched, nil])
  }

  @Test func aSelectorReplacesOnlyThePriceAndIsCertain() throws {
    var options = try ReadingOptions(selector: ".club")
    options.furtherSelectors = ["h1 + .price"]
    let reading = try PageSource(link: ShopLink(text: kettleURL), bytes: Array(page.utf8)).reading(
      options
    )
    #expect(reading.summary == "in_stock 34.90 EUR")
    #expect(reading.confidence == 1)
    #expect(reading.selected?.map(\.price?.label) == ["39.90 EUR"])
    #expect(try read(page, selector: ".gone").confidence == nil)
  }

  @Test func aSelectorThatTakesTooMuchWorkSpoilsNoOther() throws {
    let filler = String(
      repeating: "<i class='\(String(repeating: "a", count: 4000))'></i>",
      count: 100
    )
    var options = try ReadingOptions()
    options.furtherSelectors = [String(repeating: "[class^=a]", count: 90), ".club"]
    let reading = try PageSource(
      link: ShopLink(text: kettleURL),
      bytes: Array((page + filler).utf8)
    ).reading(options)
    #expect(reading.selected?.map(\.cause) == [.invalidSelector, nil])
    #expect(reading.selected?.last?.price?.label == "34.90 EUR")
    #expect(reading.summary == "in_stock 39.90 EUR")
  }

  @Test func aPlaceOutlastsTheAmountButNotTheElement() throws {
    let place = { (box: String) in try #require(try read(shopPage(box)).evidence?.place) }
    let first = try place("<p class='price p3990'>€39.90</p>")
    #expect(try place("<p class='price p999'>€9.99</p>") == first)
    #expect(try place("<p class='price p0'></p><p class='price p3990'>€39.90</p>") != first)
    #expect(
      try place("<p class='price p3990'>€39.90</p>" + product(offers: offer("39.90"))) != first
    )
  }
}
