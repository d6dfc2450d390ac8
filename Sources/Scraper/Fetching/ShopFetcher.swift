import HTTPClient
import ScraperContract
import ShopLink

/// Fetches a shop's page in the way that it is told, as one returning visitor would.
public struct ShopFetcher: Sendable {
  /// Whether more time in the browser could still change what the page says.
  public typealias PageTest = @Sendable (FetchedPage) -> Bool

  public static let pageLimit = 16 << 20

  public let settings: FetchSettings
  private let usualClient: HTTPClient
  private let proxyClient: HTTPClient?
  private let relayClient: HTTPClient?
  private let browser: Browser?

  public init(_ settings: FetchSettings) {
    let allowed = settings.allowedNetworks
    self.settings = settings
    usualClient = HTTPClient(
      allowedNetworks: allowed,
      relay: settings.relay?.template,
      proxy: settings.proxy
    )
    proxyClient = settings.fallbackProxy.map { HTTPClient(allowedNetworks: allowed, proxy: $0) }
    relayClient = settings.fallbackRelay?.template.map {
      HTTPClient(allowedNetworks: allowed, relay: $0)
    }
    browser = settings.browser.map { [usualClient] in
      Browser($0, settings: settings, client: usualClient)
    }
  }

  /// Throws `HTTPError`, or `WayError`. Only plain HTTP sends `etag`.
  public func fetch(
    _ link: ShopLink,
    by way: FetchWay,
    etag: String? = nil,
    isUnfinished: @escaping PageTest
  ) async throws -> FetchedPage {
    var link = link
    var timeLeft = settings.timeout
    // Each step is taken by itself, so that the marketplace is known before it is asked for the
    // page.
    for _ in 0...5 {
      let start = ContinuousClock.now
      let response = try await get(
        link,
        by: way,
        etag: etag,
        within: timeLeft,
        isUnfinished: isUnfinished
      )
      let page = FetchedPage(requested: link, response: response)
      guard link.isShortLink, let target = page.shortLinkTarget else { return page }
      link = target
      timeLeft -= .now - start
    }
    throw HTTPError.tooManyRedirects
  }

  /// Draws a page of its own in the browser, through the guard's proxy. Throws when that does not
  /// work.
  public func testBrowser() async throws {
    let link = try ShopLink(text: SampleShop.url)
    let visit = BrowserVisit.Plan(link: link, network: .tunnels { _ in SampleShop() }, cookies: nil)
    { _ in false }
    let page = try await requiredBrowser().render(visit, within: settings.timeout)
    guard page.text.contains(SampleShop.drawnText) else {
      throw WayError("The browser did not run the page's script.")
    }
  }

  /// Ends the browser, if one is running.
  public func close() async {
    await browser?.close()
  }

  private func get(
    _ link: ShopLink,
    by way: FetchWay,
    etag: String?,
    within limit: Duration,
    isUnfinished: @escaping PageTest
  ) async throws -> HTTPResponse {
    let relay = settings.relay ?? (way == .relay ? settings.fallbackRelay : nil)
    let client = client(for: way)
    let cookies = CookieStore(folder: settings.cookieFolder, shop: link.shop, way: way)
    if case .flareSolverr(let address) = relay {
      return try await FlareSolverr(address: address, client: client).get(link, within: limit)
    }
    if way.usesBrowser {
      let tunnels = BrowserVisit.Network.tunnels {
        try await client.connect(to: "http://\($0)", trust: .shop, timeout: limit)
      }
      let plan = BrowserVisit.Plan(
        link: link,
        network: relay == nil ? tunnels : .requests(client),
        cookies: cookies
      ) {
        isUnfinished(FetchedPage(requested: link, response: $0))
      }
      return try await requiredBrowser().render(plan, within: limit)
    }
    var headers =
      way == .honest ? RequestHeaders.ofMagpie(for: link) : RequestHeaders.ofBrowser(for: link)
    if let etag { headers["If-None-Match"] = etag }
    // A relay is the visitor, and keeps its own cookies.
    return try await PlainFetch(
      client: client,
      headers: headers,
      cookies: relay == nil ? cookies : nil
    )
    .get(link, within: limit)
  }

  private func client(for way: FetchWay) -> HTTPClient {
    switch way {
    case .plain, .honest, .browser: usualClient
    case .proxy, .proxyBrowser: proxyClient ?? usualClient
    case .relay: relayClient ?? usualClient
    }
  }

  private func requiredBrowser() throws -> Browser {
    guard let browser else {
      throw WayError("This page needs a browser, and Chromium is not installed or is off.")
    }
    return browser
  }
}
