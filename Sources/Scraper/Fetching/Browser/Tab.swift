import HTTPClient
import ShopLink

/// Loads one page, whatever its status, waits until it has settled, and takes its markup. It clicks
/// and types nothing.
actor Tab {
  private struct Evaluation: Decodable {
    struct Value: Decodable {
      let value: String?
    }
    let result: Value
  }

  private struct Navigation: Decodable {
    let errorText: String?
  }

  private static let quietTime = Duration.milliseconds(700)
  /// How long a loaded page may keep changing, as a carousel does, before it is taken as it is.
  private static let restlessTime = Duration.seconds(4)
  /// How long a shop's test or an empty page is given to turn into the product.
  private static let unfinishedTime = Duration.seconds(10)
  /// A page that reloads itself for ever must not flood its shop.
  private static let maximumDocuments = 5
  private static let maximumRelayedRequests = 200
  private static let cutOffErrors = [
    "EMPTY_RESPONSE", "CONNECTION_RESET", "CONNECTION_CLOSED", "PROTOCOL_ERROR",
  ]

  private static let fingerprint = """
    [document.readyState, document.getElementsByTagName('*').length, document.body?.textContent.length].join()
    """
  /// What style sheets hide or strike out is written into a copy of the markup, where the reader
  /// can see it.
  private static let snapshot = """
    (() => {
      const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
      const copies = copy.querySelectorAll('body *');
      document.querySelectorAll('body *').forEach((element, index) => {
        const style = getComputedStyle(element);
        if (style.display === 'none') copies[index].setAttribute('hidden', '');
        if (style.textDecorationLine === 'line-through') copies[index].style.textDecoration = 'line-through';
      });
      return copy.outerHTML.toWellFormed();
    })()
    """

  private let plan: BrowserVisit.Plan
  private let tools: DevTools
  private let session: String
  private let proxy: GuardProxy
  private let deadline: ContinuousClock.Instant
  private var traffic: PageTraffic
  private var relayedRequests = 0
  private var relayFailure: (any Error)?

  init(
    _ plan: BrowserVisit.Plan,
    tools: DevTools,
    frame: String,
    session: String,
    proxy: GuardProxy,
    deadline: ContinuousClock.Instant
  ) {
    self.plan = plan
    self.tools = tools
    self.session = session
    self.proxy = proxy
    self.deadline = deadline
    traffic = PageTraffic(frame: frame)
  }

  func load() async throws -> HTTPResponse {
    let events = await tools.events(of: session)
    defer { Task { [tools, session] in await tools.forget(session) } }
    return try await withThrowingDiscardingTaskGroup { group in
      defer { group.cancelAll() }
      group.addTask { await self.follow(events) }
      try await navigate()
      return try await settledPage()
    }
  }

  private func navigate() async throws {
    let held: [[String: String]] =
      switch plan.network {
      case .tunnels: ["Image", "Media", "Font"].map { ["resourceType": $0] }
      case .requests: [["urlPattern": "*"]]
      }
    try await tools.call("Fetch.enable", ["patterns": held], session: session)
    try await tools.call("Network.enable", session: session)
    try await tools.call("Page.enable", session: session)
    let navigation = try await tools.call(
      "Page.navigate",
      ["url": plan.link.fetchURL],
      session: session,
      as: Navigation.self
    )
    if navigation.errorText == "net::ERR_ABORTED" {
      throw HTTPError.network("the address leads to no web page")
    }
  }

  private func settledPage() async throws -> HTTPResponse {
    let lastLook = ContinuousClock.now + (deadline - .now) * 0.8
    var seen: String?
    var changedAt = ContinuousClock.now
    var loadedAt = ContinuousClock.now
    var unfinished: (page: HTTPResponse, since: ContinuousClock.Instant)?
    var judged: String?
    while true {
      try await Task.sleep(for: .milliseconds(100))
      if let failure = traffic.failure { return try answer(despite: failure) }
      let state = try await evaluate(Self.fingerprint).map { "\($0),\(traffic.documentCount)" }
      if traffic.isLoading || state?.hasPrefix("complete") != true {
        changedAt = .now
        loadedAt = .now
      }
      if exchange(&seen, with: state) != state { changedAt = .now }
      let mustEnd = .now > lastLook || traffic.documentCount >= Self.maximumDocuments
      guard mustEnd || .now > min(changedAt + Self.quietTime, loadedAt + Self.restlessTime) else {
        continue
      }
      // Half a page may show a price that is not the product's.
      guard state?.hasPrefix("loading") == false else { continue }
      if state != judged, let page = try await takeSnapshot() {
        guard plan.isUnfinished(page) else { return page }
        unfinished = (page, unfinished?.since ?? .now)
        judged = state
      }
      if let unfinished, mustEnd || .now > unfinished.since + Self.unfinishedTime {
        return unfinished.page
      }
    }
  }

  /// Nil between two documents.
  private func takeSnapshot() async throws -> HTTPResponse? {
    let document = traffic.documentCount
    guard let markup = try await evaluate(Self.snapshot), traffic.documentCount == document,
      var page = traffic.answer
    else { return nil }
    page.body = Array(markup.utf8)
    page.headers["Content-Type"] = "text/html; charset=utf-8"
    guard page.body.count <= ShopFetcher.pageLimit else {
      throw HTTPError.tooLarge(limit: ShopFetcher.pageLimit)
    }
    return page
  }

  /// Nil when the page moved on meanwhile.
  private func evaluate(_ script: String) async throws -> String? {
    do {
      return try await tools.call(
        "Runtime.evaluate",
        ["expression": script],
        session: session,
        as: Evaluation.self
      )
      .result.value
    } catch let error as WayError {
      guard await tools.ending == nil else { throw error }
      return nil
    }
  }

  private func answer(despite failure: String) throws -> HTTPResponse {
    // Chromium shows a page of its own for an error status that has no body.
    if let answer = traffic.answer, !answer.isSuccess { return answer }
    let host = traffic.documentURL.flatMap(URLParts.init)?.host ?? ""
    if let cause = relayFailure ?? proxy.failure(at: host) { throw cause }
    if failure.contains("PROXY_CONNECTION") {
      throw WayError("The browser cannot reach Magpie's address guard.")
    }
    throw Self.cutOffErrors.contains(where: failure.hasSuffix)
      ? HTTPError.cutOff(failure) : .network(failure)
  }

  private func follow(_ events: AsyncStream<DevTools.Event>) async {
    await withDiscardingTaskGroup { group in
      for await event in events {
        if PageTraffic.events.contains(event.method) {
          traffic.note(event)
        } else if event.method == "Fetch.requestPaused",
          let request = event.parameters(as: PausedRequest.self)
        {
          group.addTask { try? await self.release(request) }
        } else if event.method == "Page.javascriptDialogOpening" {
          group.addTask { [tools, session] in
            _ = try? await tools.call(
              "Page.handleJavaScriptDialog",
              ["accept": false],
              session: session
            )
          }
        }
      }
    }
  }

  private func release(_ request: PausedRequest) async throws {
    if case .requests(let client) = plan.network,
      PageTraffic.neededTypes.contains(request.resourceType),
      relayedRequests < Self.maximumRelayedRequests
    {
      relayedRequests += 1
      do {
        let fulfilment = try await request.fulfilment(through: client, within: deadline - .now)
        try await tools.call("Fetch.fulfillRequest", fulfilment, session: session)
        return
      } catch {
        if request.resourceType == "Document" { relayFailure = error }
      }
    }
    try await tools.call("Fetch.failRequest", request.refusal, session: session)
  }
}
