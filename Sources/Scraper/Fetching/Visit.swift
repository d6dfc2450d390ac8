import FoundationEssentials
import HTTPClient

/// One page's time in the browser: serves its requests, waits until it has settled, and takes its markup.
actor Visit {
  private struct Fulfilment: Encodable {
    let requestId: String
    let responseCode: Int
    let responseHeaders: [[String: String]]
    let body: String
  }

  private struct Attachment: Encodable {
    let targetId: String
    let flatten = true
  }

  private static let maximumRequests = 200
  private static let quietTime = Duration.milliseconds(700)
  private static let neededTypes: Set = ["Document", "Script", "Stylesheet", "XHR", "Fetch", "Preflight"]
  /// What style sheets hide or strike out is written into the markup, where the reader can see it.
  private static let snapshot = """
    for (const element of document.querySelectorAll('body *')) {
      const style = getComputedStyle(element);
      if (style.display === 'none') element.setAttribute('hidden', '');
      if (style.textDecorationLine === 'line-through') element.style.textDecoration = 'line-through';
    }
    document.documentElement.outerHTML.toWellFormed()
    """

  private let tools: DevTools
  private let page: HTTPResponse
  private let headers: HTTPHeaders
  private let client: any HTTPSending
  private var requestCount = 0
  private var inFlight = 0
  private var lastActivity = ContinuousClock.now
  private var hasServedPage = false

  init(tools: DevTools, page: HTTPResponse, headers: HTTPHeaders, client: any HTTPSending) {
    self.tools = tools
    self.page = page
    self.headers = headers
    self.client = client
  }

  /// A page that never settles is taken as it is when `patience` runs out.
  func markup(within patience: Duration) async throws -> String {
    let (events, sink) = AsyncStream.makeStream(of: DevTools.Message.self)
    return try await withThrowingDiscardingTaskGroup { group in
      defer { group.cancelAll() }
      group.addTask { await self.tools.listen(events: sink) }
      group.addTask {
        await withDiscardingTaskGroup { requests in
          for await event in events where event.method == "Fetch.requestPaused" {
            requests.addTask { await self.serve(event.params) }
          }
        }
      }
      return try await load(until: .now + patience)
    }
  }

  private func load(until deadline: ContinuousClock.Instant) async throws -> String {
    try await tools.call("Fetch.enable", ["patterns": [["urlPattern": "*"]]])
    guard let target = try await tools.call("Target.createTarget", ["url": "about:blank"])?.targetId,
      let session = try await tools.call("Target.attachToTarget", Attachment(targetId: target))?.sessionId
    else { throw RenderError("Chromium did not open a page.") }
    func evaluate(_ script: String) async throws -> String? {
      try await tools.call("Runtime.evaluate", ["expression": script], session: session)?.result?.value
    }
    try await tools.call("Page.navigate", ["url": page.url], session: session)
    var state: String?
    repeat {
      try await Task.sleep(for: .milliseconds(100))
      let now = try await evaluate("document.readyState + document.getElementsByTagName('*').length")
      if now != state || now?.hasPrefix("complete") != true || inFlight > 0 { lastActivity = .now }
      state = now
    } while .now < min(deadline, lastActivity + Self.quietTime)
    guard hasServedPage, let markup = try await evaluate(Self.snapshot) else {
      throw RenderError("Chromium did not load the page.")
    }
    return markup
  }

  private func serve(_ paused: DevTools.Message.Fields?) async {
    guard let id = paused?.requestId, let request = paused?.request else { return }
    inFlight += 1
    defer { (inFlight, lastActivity) = (inFlight - 1, .now) }
    guard Self.neededTypes.contains(paused?.resourceType ?? ""),
      let response = await answer(request, isDocument: paused?.resourceType == "Document")
    else {
      _ = try? await tools.call("Fetch.failRequest", ["requestId": id, "errorReason": "BlockedByClient"])
      return
    }
    // The body is already decompressed.
    let kept = response.headers.fields.filter {
      !["content-encoding", "content-length", "transfer-encoding"].contains($0.name.lowercased())
    }
    let fulfilment = Fulfilment(
      requestId: id, responseCode: response.status, responseHeaders: kept.map { ["name": $0.name, "value": $0.value] },
      body: Data(response.body).base64EncodedString())
    _ = try? await tools.call("Fetch.fulfillRequest", fulfilment)
  }

  private func answer(_ request: DevTools.Message.Fields.Request, isDocument: Bool) async -> HTTPResponse? {
    guard hasServedPage else {
      hasServedPage = isDocument
      return isDocument ? page : nil
    }
    requestCount += 1
    guard requestCount <= Self.maximumRequests else { return nil }
    var sent = HTTPHeaders(request.headers.filter { !$0.key.lowercased().hasPrefix("sec-ch-") })
    for (name, value) in headers.fields { sent[name] = value }
    return try? await client.send(
      HTTPRequest(
        method: request.method, url: request.url, trust: .shop, headers: sent,
        body: request.postData.map { Array($0.utf8) },
        timeout: .seconds(10), bodyLimit: 8 << 20, followsRedirects: false))
  }
}
