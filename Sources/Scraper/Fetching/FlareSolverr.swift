import FoundationEssentials
import HTTPClient
import ShopLink

/// A relay that speaks FlareSolverr's `POST /v1`: it opens the page in a browser of its own.
struct FlareSolverr {
  private struct Command: Encodable {
    let cmd = "request.get"
    let url: String
    let maxTimeout: Int
    let cookies: [[String: String]]?
  }

  private struct Reply: Decodable {
    struct Solution: Decodable {
      let url: String?
      let status: Int?
      let response: String?
    }
    let status: String
    let message: String?
    let solution: Solution?
  }

  let address: String
  let client: HTTPClient

  func get(_ link: ShopLink, within limit: Duration) async throws -> HTTPResponse {
    try client.refuseIfLocal(link.url)
    let reply = try await ask(for: link, within: limit)
    guard reply.status == "ok", let solution = reply.solution, let markup = solution.response else {
      let message = String(reply.message?.prefix(200) ?? "")
      // These are its words for a shop that did not let it through.
      let wasRefused = ["solving the challenge", "Captcha detected"].contains {
        message.contains($0)
      }
      guard wasRefused else { throw WayError("The relay failed: \(message)") }
      return HTTPResponse(status: 403, url: link.url)
    }
    let landed = solution.url ?? link.url
    try client.refuseIfLocal(landed)
    // The markup has been decoded already, whatever the shop's own header said.
    return HTTPResponse(
      status: solution.status ?? 200,
      headers: ["Content-Type": "text/html; charset=utf-8"],
      body: Array(markup.utf8),
      url: landed
    )
  }

  private func ask(for link: ShopLink, within limit: Duration) async throws -> Reply {
    let cookies = RequestHeaders.preferences(for: link).map { preference in
      ["name": preference.name, "value": preference.value]
    }
    // It gets less time than the request, so that it can still say why it failed.
    let command = Command(
      url: link.fetchURL,
      maxTimeout: Int(limit * 0.9 / .milliseconds(1)),
      cookies: cookies.isEmpty ? nil : cookies
    )
    let request = HTTPRequest(
      method: "POST",
      url: address,
      trust: .trusted,
      headers: ["Content-Type": "application/json"],
      body: Array(try JSONEncoder().encode(command)),
      timeout: limit,
      bodyLimit: ShopFetcher.pageLimit
    )
    guard let response = try? await client.send(request) else {
      throw WayError("The relay does not answer.")
    }
    guard let reply = try? JSONDecoder().decode(Reply.self, from: Data(response.body)) else {
      throw WayError(
        "The relay answered with HTTP status \(response.status), and not as FlareSolverr does."
      )
    }
    return reply
  }
}
