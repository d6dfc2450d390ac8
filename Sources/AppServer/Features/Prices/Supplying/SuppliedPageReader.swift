import API
import Accounts
import Database
import ScraperContract
import Service
import ShopLink

/// Reads a user's page as a check would read it for them.
struct SuppliedPageReader: Sendable {
  struct Answer: Sendable {
    let page: Reading
    /// The history that the user follows of this product.
    let known: PriceHistory?
    /// How it has been read so far, and how the user wants it read.
    let usual: ReadingMethod
    let method: ReadingMethod

    var reading: Reading { method.reading(of: page) }
  }

  let db: Database
  let scraper: ScraperProcess
  let throttle: Throttle

  func read(
    _ html: String,
    at link: ShopLink,
    known: PriceHistory?,
    selector: String?,
    for user: User.ID
  ) async throws -> Answer {
    guard !html.allSatisfy(\.isWhitespace) else {
      throw Problem.invalid("html", "must not be empty", .required)
    }
    let selector = try selector?.checked("selector", length: 1...500)
    guard selector?.contains("\0") != true else {
      throw Problem.invalid("selector", "is no CSS selector", .invalidSelector)
    }
    try await throttle.spend(
      .suppliedPages,
      of: user
    )
    let usual =
      if let known { known.method } else {
        try await HistoryTable(db: db).method(ofShop: link.shop, for: user)
      }
    let method = selector.map { ReadingMethod(selector: $0, render: usual.render) } ?? usual
    var request = method.request(for: link.url, variant: known?.identity.variant, beside: usual)
    // Explaining is slow. It gives a picked element its selector, and tells a new price from a new
    // reader's opinion.
    let lastReader = known?.newest?.reader ?? Reading.currentReader
    request.explain = selector != nil || lastReader != Reading.currentReader
    let page = try await scraper.read(request, html: html)
    return Answer(page: page, known: known, usual: usual, method: method)
  }
}
