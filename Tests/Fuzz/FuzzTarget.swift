import Extraction
import Markup
import Money
import ScraperContract
import ShopLink

/// libFuzzer's entry. The first byte picks the parser, and the rest is put where that parser will
/// meet it.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard count > 0 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(decoding: bytes, as: UTF8.self)
  switch start[0] % 8 {
  case 0: read(bytes)
  case 1: read(bytes, at: "https://www.amazon.de/dp/B0KETTLE01")
  case 2: read(Array("<h1>Kettle</h1><script type=application/ld+json>\(text)</script>".utf8))
  case 3:
    read(
      Array(
        "<title>Kettle</title><h1>Kettle</h1><p class=price>\(text)</p><button>Buy</button>".utf8
      )
    )
  case 4: read(Array("<ul id=a><li class='b c' data-d=e>€1<li><b>€2</b></ul>".utf8), selector: text)
  case 5: checkLink(text)
  case 6:
    _ = (try? ShopLink(text: "amazon.de/hz/wishlist/ls/L")).map {
      PageSource(link: $0, bytes: bytes).wishList()
    }
  default: _ = try? XMLTree(parsing: bytes)
  }
  return 0
}

private func read(
  _ bytes: [UInt8],
  at url: String = "https://shop.example/kettle?variant=222",
  selector: String? = nil
) {
  guard let link = try? ShopLink(text: url),
    var options = try? ReadingOptions(explains: true, selector: selector)
  else { return }
  options.variant = bytes.count.isMultiple(of: 2) ? nil : "111"
  let reading = PageSource(link: link, bytes: bytes).reading(options)
  precondition(
    reading.price.map { $0.amount > .zero } ?? (reading.status != .inStock),
    "in stock needs a price above zero"
  )
  precondition((reading.price == nil) == (reading.evidence == nil), "a price needs evidence")
  precondition(
    reading.confidence.map((0.5...1).contains) ?? (reading.price == nil),
    "a price needs a confidence from 0.5 to 1"
  )
}

private func checkLink(_ text: String) {
  guard let link = try? ShopLink(text: text) else { return }
  precondition(
    (try? ShopLink(text: link.url))?.url == link.url,
    "a canonical link must stay as it is"
  )
}
