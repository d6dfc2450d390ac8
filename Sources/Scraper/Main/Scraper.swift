import Extraction
import Fetching
import HTTPClient
import ScraperContract
import ShopLink

/// Answers one request: gets the page from a file or from the shop, and reads it.
struct Scraper: Sendable {
  let fetcher: ShopFetcher
  let isPriceOnly: Bool

  func reading(for request: ScrapeRequest) async -> Reading {
    let link: ShopLink
    do { link = try ShopLink(text: request.url) } catch {
      return Reading(url: request.url, failure: error)
    }
    guard let choice = link.chosenVariant, let page = link.choosing(variant: nil) else {
      return await reading(of: link, for: request, choice: nil)
    }
    var reading = await reading(of: page, for: request, choice: choice)
    reading.url = (try? ShopLink(text: reading.url))?.choosing(variant: choice)?.url ?? link.url
    return reading
  }

  private func reading(
    of link: ShopLink,
    for request: ScrapeRequest,
    choice: String?
  ) async -> Reading {
    do {
      var options = try options(for: request)
      if let choice { options.choose(variant: choice) }
      guard let path = request.html else {
        return try await fetchedReading(of: link, for: request, options: options)
      }
      return PageSource(link: link, bytes: try SavedPage.read(path)).reading(options)
    } catch {
      return Reading(url: link.url, failure: error)
    }
  }

  func wishList(for request: ScrapeRequest) async -> WishListPage {
    do {
      let link = try ShopLink(text: request.url)
      guard link.marketplace != nil || link.isShortLink else {
        return PageSource(link: link, bytes: []).wishList()
      }
      if let path = request.html {
        return PageSource(link: link, bytes: try SavedPage.read(path)).wishList()
      }
      return try await fetchedWishList(at: link, by: way(to: link, for: request))
    } catch {
      return WishListPage(failure: error)
    }
  }

  private func fetchedWishList(at link: ShopLink, by way: FetchWay) async -> WishListPage {
    let ways = fetcher.settings.ways(to: link)
    do {
      let fetched = try await fetcher.fetch(link, by: way) {
        PageSource($0).wishList().outcome == .challenge
      }
      var list = PageSource(fetched).wishList()
      list.retryAfter = fetched.response.retryAfter
      list.fetch = FetchReport(
        way: way,
        outcome: list.outcome,
        ways: ways,
        httpStatus: fetched.response.status
      )
      return list
    } catch {
      var list = WishListPage(failure: error)
      list.fetch = FetchReport(way: way, outcome: FetchOutcome(error), ways: ways)
      return list
    }
  }

  private func fetchedReading(
    of link: ShopLink,
    for request: ScrapeRequest,
    options: ReadingOptions
  ) async throws -> Reading {
    let way = try way(to: link, for: request)
    let ways = fetcher.settings.ways(to: link)
    // Scripts can change a page whose own text is the same.
    let etag = way.mayRunScripts ? nil : request.etag
    var fetched: FetchedPage
    do {
      fetched = try await fetcher.fetch(link, by: way, etag: etag) {
        Self.isUnfinished($0, options: options)
      }
      if fetched.isUnchanged, fetched.landed.url != link.url {
        fetched = try await fetcher.fetch(link, by: way) { _ in false }
      }
    } catch {
      var reading = Reading(url: link.url, failure: error)
      reading.fetch = FetchReport(way: way, outcome: FetchOutcome(error), ways: ways)
      return reading
    }
    guard etag == nil || !fetched.isUnchanged else {
      var reading = Reading(url: link.url, status: .error, message: "The page has not changed.")
      reading.fetch = FetchReport(
        way: way,
        outcome: .unchanged,
        ways: ways,
        httpStatus: fetched.response.status
      )
      return reading
    }
    var reading = PageSource(fetched).reading(options)
    // A block page or a front page that the shop redirects to is not the product's new address.
    if reading.status.exitCode != 0 { reading.url = fetched.requested.url }
    if reading.status == .blocked || reading.status == .error {
      reading.retryAfter = fetched.response.retryAfter
    }
    let outcome = try Self.outcome(of: reading, from: fetched, by: way)
    reading.fetch = FetchReport(
      way: way,
      outcome: outcome,
      ways: ways,
      httpStatus: fetched.response.status
    )
    if outcome == .read, !way.mayRunScripts { reading.fetch?.etag = fetched.etag }
    return reading
  }

  private static func outcome(
    of reading: Reading,
    from fetched: FetchedPage,
    by way: FetchWay
  ) throws -> FetchOutcome {
    guard !way.usesBrowser else { return reading.outcome }
    // A selector finds nothing on a page that its scripts have yet to draw.
    if reading.cause == .selectorUnmatched {
      let unselected = PageSource(fetched).reading(try ReadingOptions(wantsDetails: false))
      if unselected.outcome == .needsScripts { return .needsScripts }
    }
    // A shop's own test for a browser comes as 503 too, and no known words give it away.
    let mayBeTest =
      fetched.response.status == 503 && reading.retryAfter == nil && fetched.canChangeItself
    return reading.outcome == .failed && mayBeTest ? .needsScripts : reading.outcome
  }

  private func way(to link: ShopLink, for request: ScrapeRequest) throws(Failure) -> FetchWay {
    let ways = fetcher.settings.ways(to: link).filter { request.render != true || $0.mayRunScripts }
    guard let way = ways.first(where: { $0 == request.way }) ?? ways.first else {
      throw Failure(
        cause: .renderFailed,
        description: "This page needs a browser, and the server has none."
      )
    }
    return way
  }

  /// A shop's test or a page without its product may yet be replaced, if there is a script to do
  /// it.
  private static func isUnfinished(_ fetched: FetchedPage, options: ReadingOptions) -> Bool {
    let reading = PageSource(fetched).reading(options)
    let outcome = reading.outcome
    let isFinal = [.read, .captcha, .rateLimited].contains(outcome) || reading.status == .notFound
    guard !isFinal, fetched.response.retryAfter == nil else { return false }
    // Amazon draws its pages on the server, so one without an offer is whole.
    guard outcome != .noProduct || fetched.landed.marketplace == nil else { return false }
    return fetched.canChangeItself
  }

  private func options(for request: ScrapeRequest) throws(Failure) -> ReadingOptions {
    do {
      var options = try ReadingOptions(
        wantsDetails: request.full == true || !isPriceOnly,
        explains: request.explain == true,
        selector: request.selector
      )
      options.variant = request.variant
      options.furtherSelectors = request.selectors ?? []
      return options
    } catch {
      throw Failure(cause: .invalidSelector, description: "\(error)")
    }
  }
}

extension PageSource {
  fileprivate init(_ fetched: FetchedPage) {
    let response = fetched.response
    self.init(
      link: fetched.landed,
      bytes: response.body,
      status: response.status,
      contentType: response.headers["Content-Type"]
    )
  }
}

extension Reading {
  fileprivate init(url: String, failure: any Error) {
    self.init(url: url, status: .error, message: "\(failure)", cause: FailureCause(failure))
  }
}

extension WishListPage {
  fileprivate init(failure: any Error) {
    self.init(status: .error, message: "\(failure)", cause: FailureCause(failure))
  }
}

extension FetchedPage {
  fileprivate var canChangeItself: Bool {
    response.body.contains("<script".utf8) || response.body.contains("http-equiv=\"refresh".utf8)
  }
}
