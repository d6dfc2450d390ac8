import HTTPClient
import Settings
import ShopLink

/// A shop's answer, and the link that it belongs to after redirects.
public struct FetchedPage: Sendable {
  /// The link asked for; for a short link, the one that it stands for.
  public let requested: ShopLink
  public let response: HTTPResponse

  /// A redirect that keeps the path only adds or drops parameters, and the variant must not be lost that way.
  public var landed: ShopLink {
    guard let final = try? ShopLink(text: response.url),
      final.parts.path != requested.parts.path || final.shop != requested.shop
    else { return requested }
    return final
  }
}

/// Fetches shop pages as one returning visitor would.
public struct ShopFetcher: Sendable {
  public static let pageLimit = 16 << 20
  public static let settings =
    [Setting.fetchTimeout.help, Setting.chromium.help, Setting.dataFolder.help] + HTTPClient.settings

  private let client: any HTTPSending
  private let timeout: Duration
  /// Nil behind a relay, which is the visitor then and keeps its own cookies.
  private let cookies: CookieStore?
  private let renderer: Renderer

  public init(environment: Environment) throws(SettingError) {
    client = try HTTPClient(environment: environment)
    timeout = .seconds(try environment.value(of: .fetchTimeout))
    cookies =
      try environment.value(of: .fetchRelay) == nil ? CookieStore(folder: environment.dataFolder() + "/cookies") : nil
    renderer = Renderer(
      program: try environment.value(of: .chromium), searchPath: environment.variables["PATH"], client: client)
  }

  /// Throws `HTTPError`, or `RenderError`.
  public func fetch(_ link: ShopLink, renders: Bool = false) async throws -> FetchedPage {
    let deadline = ContinuousClock.now + timeout
    var link = link
    // Each step is taken by itself, so that the marketplace is known before it is asked for the page.
    for _ in 0..<5 where link.isShortLink {
      let response = try await get(link, until: deadline)
      guard let location = response.headers["Location"].flatMap(link.parts.resolving),
        let target = try? ShopLink(text: location.text)
      else { return FetchedPage(requested: link, response: response) }
      link = target
    }
    guard !link.isShortLink else { throw HTTPError.tooManyRedirects }
    var response = try await get(link, until: deadline)
    if renders, response.isSuccess {
      response = try await renderer.render(
        response, headers: BrowserHeaders.identity(for: link), within: deadline - .now)
    }
    return FetchedPage(requested: link, response: response)
  }

  private func get(_ link: ShopLink, until deadline: ContinuousClock.Instant) async throws -> HTTPResponse {
    var request = HTTPRequest(
      url: link.url, trust: .shop, headers: BrowserHeaders.navigation(to: link), timeout: deadline - .now,
      bodyLimit: Self.pageLimit, followsRedirects: !link.isShortLink)
    let preferences = BrowserHeaders.preferences(for: link)
    if let cookies {
      // Later lines replace earlier ones, so a currency that the shop chose for us does not stick.
      request.cookies =
        cookies.load(link.shop) + preferences.map { ".\(link.shop)\tTRUE\t/\tFALSE\t0\t\($0.name)\t\($0.value)" }
    } else if !preferences.isEmpty {
      request.headers["Cookie"] = preferences.map { "\($0.name)=\($0.value)" }.joined(separator: "; ")
    }
    let response = try await client.send(request)
    if response.cookies != request.cookies { cookies?.save(response.cookies, for: link.shop) }
    return response
  }
}

extension Setting where Value == Double {
  static let fetchTimeout = seconds(
    "MAGPIE_FETCH_TIMEOUT", "the time limit for fetching and rendering one page", default: 25)
}

extension Setting where Value == String? {
  static let chromium = text(
    "MAGPIE_CHROMIUM", "the browser for pages that need JavaScript", shownAs: "chromium in PATH")
}
