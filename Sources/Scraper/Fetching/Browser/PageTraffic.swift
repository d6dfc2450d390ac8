import HTTPClient

/// What a tab's network events say: how its document was answered, and whether it is still loading
/// something.
struct PageTraffic {
  private struct Fields: Decodable {
    struct Request: Decodable {
      let url: String
    }
    struct Response: Decodable {
      let url: String
      let status: Int
      let headers: [String: String]
    }
    let requestId: String
    let frameId: String?
    let loaderId: String?
    let type: String?
    let request: Request?
    let response: Response?
    let errorText: String?
    let canceled: Bool?
  }

  static let events: Set = [
    "Network.requestWillBeSent", "Network.responseReceived", "Network.loadingFinished",
    "Network.loadingFailed",
  ]
  /// The kinds of request that can change what a page says.
  static let neededTypes: Set = ["Document", "Script", "Stylesheet", "XHR", "Fetch", "Preflight"]
  /// A request that is open for longer is taken for a live feed.
  private static let longestWait = Duration.seconds(8)

  let frame: String
  /// The latest document's status and headers.
  private(set) var answer: HTTPResponse?
  private(set) var documentURL: String?
  /// Chromium's name for why the latest document did not load, such as `net::ERR_CONNECTION_RESET`.
  private(set) var failure: String?
  private(set) var documentCount = 0
  private var documentRequest: String?
  private var openRequests: [String: ContinuousClock.Instant] = [:]

  init(frame: String) {
    self.frame = frame
  }

  var isLoading: Bool { openRequests.values.contains { .now < $0 + Self.longestWait } }

  mutating func note(_ event: DevTools.Event) {
    guard let fields = event.parameters(as: Fields.self) else { return }
    let id = fields.requestId
    switch event.method {
    case "Network.requestWillBeSent" where fields.type == "Document":
      // The end of another site's frame is reported to that frame alone.
      guard fields.frameId == frame else { return }
      if documentRequest != id { documentCount += 1 }
      documentRequest = id
      documentURL = fields.request?.url
      answer = nil
      failure = nil
      openRequests = [id: .now]
    case "Network.requestWillBeSent":
      // A worker's script has no loader, and its end is reported to the worker alone.
      if Self.neededTypes.contains(fields.type ?? ""), fields.loaderId != "" {
        openRequests[id] = .now
      }
    case "Network.responseReceived":
      guard id == documentRequest, let response = fields.response else { return }
      answer = HTTPResponse(
        status: response.status,
        headers: HTTPHeaders(response.headers),
        url: response.url
      )
    default:
      openRequests[id] = nil
      if id == documentRequest, fields.canceled != true { failure = failure ?? fields.errorText }
    }
  }
}
