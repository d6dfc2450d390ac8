import FoundationEssentials
import HTTPClient

/// A request that the browser holds back until it is told what to do with it.
struct PausedRequest: Decodable {
  private struct Request: Decodable {
    let url: String
    let method: String
    let headers: [String: String]
    let postData: String?
  }

  private let requestId: String
  private let request: Request
  let resourceType: String

  var refusal: DevTools.Parameters { ["requestId": requestId, "errorReason": "BlockedByClient"] }

  /// Makes the request in the browser's place, and returns what `Fetch.fulfillRequest` needs.
  func fulfilment(
    through client: any HTTPSending,
    within limit: Duration
  ) async throws -> DevTools.Parameters {
    let response = try await client.send(
      HTTPRequest(
        method: request.method,
        url: request.url,
        trust: .shop,
        headers: HTTPHeaders(request.headers),
        body: request.postData.map { Array($0.utf8) },
        timeout: limit,
        bodyLimit: ShopFetcher.pageLimit,
        followsRedirects: false
      )
    )
    // The body is already decompressed.
    let kept = response.headers.fields.filter {
      !["content-encoding", "content-length", "transfer-encoding"].contains($0.name.lowercased())
    }
    return [
      "requestId": requestId, "responseCode": response.status, "responsePhrase": "Relayed",
      "responseHeaders": kept.map { ["name": $0.name, "value": $0.value] },
      "body": Data(response.body).base64EncodedString(),
    ]
  }
}
