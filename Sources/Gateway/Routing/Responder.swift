import API
import HTTPServer
import Runtime
import Wire

/// Decides who answers a request: the server, the web app's files, or the gateway itself.
struct Responder: HTTPResponder {
  private let settings: GatewaySettings
  private let routes = RouteMatcher(RouteTable.all)
  private let relay: Relay
  private let files: StaticFiles
  private let limiter = RateLimiter()
  private let statistics: RequestStatistics

  init(_ settings: GatewaySettings, wire: WireClient, statistics: RequestStatistics) {
    self.statistics = statistics
    self.settings = settings
    relay = Relay(wire: wire)
    files = StaticFiles(folder: settings.webFolder)
  }

  func bodyLimit(for request: ServedRequest) -> Int {
    guard request.method != "GET", case .route(let route, _) = match(request) else {
      return RouteInfo.defaultBodyLimit
    }
    // Only a signed-in user may send a large body. `admission` has the token checked.
    return request.headers["authorization"] == nil
      ? min(route.bodyLimit, RouteInfo.defaultBodyLimit) : route.bodyLimit
  }

  func isUpload(_ request: ServedRequest) -> Bool {
    guard request.method != "GET", case .route(let route, _) = match(request) else { return false }
    return route.input == .upload
  }

  func refuseBody(of request: ServedRequest, over limit: Int) -> ServedResponse {
    .problem(
      Problem(
        413,
        "too-large",
        .requestTooLarge,
        detail: "The body of this request may have \(limit >> 10) KiB at most.",
        field: "body"
      )
    )
  }

  func admission(of request: ServedRequest) async -> Admission {
    let client = request.clientAddress(trusting: settings.trustedProxies)
    guard request.headers["authorization"] != nil, case .route(let route, _) = match(request) else {
      return .sender(client)
    }
    if let refusal = refusalForHaste(of: client) { return .refused(refusal) }
    return await relay.admission(of: request, to: route, client: client)
  }

  func refuseAsBusy(_ request: ServedRequest) -> ServedResponse {
    .problem(.tooManyRequests(.tooManyUploads, retryAfter: 5))
  }

  func respond(to request: ServedRequest) async -> ServedResponse {
    let start = ContinuousClock.now
    let id = String(UInt64.random(in: (1 << 60)...UInt64.max), radix: 16)
    let match = match(request)
    var response = await answer(request, match: match, id: id)
    response.headers += [
      ("X-Request-Id", id), ("X-Content-Type-Options", "nosniff"),
      ("Referrer-Policy", "no-referrer"),
    ]
    response.compressIfWorthIt(for: request)
    // The route's name is logged, not the path, which may hold a secret.
    let operation = if case .route(let route, _) = match { route.name } else { "other" }
    statistics.record(operation, status: response.status, took: .now - start)
    settings.log.debug(
      "Answered",
      [
        "request": id, "method": request.method, "operation": operation, "status": response.status,
        "ms": Int((.now - start) / .milliseconds(1)),
      ]
    )
    return response
  }

  private func answer(
    _ request: ServedRequest,
    match: RouteMatcher.Match?,
    id: String
  ) async -> ServedResponse {
    switch match {
    case .route(let route, let values):
      let client = request.clientAddress(trusting: settings.trustedProxies)
      if let refusal = refusalForHaste(of: client) { return refusal }
      return await relay.forward(request, to: route, values: values, client: client, id: id)
    case .wrongMethod(let allowed):
      return .wrongMethod(allowed: allowed)
    case .nothing:
      return .problem(
        .notFound(
          .noSuchRoute,
          detail: "There is no such route; \(RouteInfo.prefix)/openapi.json lists them."
        )
      )
    case nil where request.method != "GET" && request.method != "HEAD":
      return .wrongMethod(allowed: ["GET"])
    case nil where request.path == "/healthz":
      return await relay.forward(
        request,
        to: SystemRoutes.status.info,
        values: [],
        client: request.peer,
        id: id
      )
    case nil:
      return files.response(for: request)
    }
  }

  private func refusalForHaste(of client: String) -> ServedResponse? {
    guard settings.limitsRequests, let wait = limiter.secondsToWait(for: client, now: .now) else {
      return nil
    }
    return .problem(
      .tooManyRequests(
        .tooManyRequests,
        detail: "This address is sending too many requests.",
        retryAfter: wait
      )
    )
  }

  /// Nil outside the API.
  private func match(_ request: ServedRequest) -> RouteMatcher.Match? {
    let path = request.path
    guard path.hasPrefix("/api/") else { return nil }
    guard path.hasPrefix(RouteInfo.prefix + "/") else { return .nothing }
    return routes.match(
      method: request.method,
      path: Array(path.utf8).dropFirst(RouteInfo.prefix.utf8.count)
    )
  }
}

extension ServedRequest {
  /// The last address that no trusted proxy added; anything further left is the client's own claim.
  func clientAddress(trusting proxies: Set<String>) -> String {
    guard proxies.contains(peer), let forwarded = headers["x-forwarded-for"] else { return peer }
    let addresses = forwarded.split(whereSeparator: ", ".contains).map(String.init)
    return addresses.last { !proxies.contains($0) } ?? peer
  }
}
