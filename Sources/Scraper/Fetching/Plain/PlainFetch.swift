import HTTPClient
import ShopLink

/// One page through libcurl.
struct PlainFetch {
  let client: HTTPClient
  let headers: HTTPHeaders
  let cookies: CookieStore?

  func get(_ link: ShopLink, within limit: Duration) async throws -> HTTPResponse {
    var request = HTTPRequest(
      url: link.fetchURL,
      trust: .shop,
      headers: headers,
      timeout: limit,
      bodyLimit: ShopFetcher.pageLimit,
      followsRedirects: !link.isShortLink
    )
    let preferences = RequestHeaders.preferences(for: link)
    if let cookies {
      // Later lines replace earlier ones, so a currency that the shop chose for us does not stick.
      request.cookies =
        cookies.load()
        + preferences.map { ".\(link.shop)\tTRUE\t/\tFALSE\t0\t\($0.name)\t\($0.value)" }
    } else if !preferences.isEmpty {
      request.headers["Cookie"] = preferences.map { "\($0.name)=\($0.value)" }.joined(
        separator: "; "
      )
    }
    let response = try await client.send(request)
    if response.cookies != request.cookies { cookies?.save(response.cookies) }
    return response
  }
}
