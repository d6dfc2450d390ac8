import CCurl
import Settings

/// HTTP and SMTP through libcurl. Make one for a process: it keeps its connections.
public final class HTTPClient: HTTPSending {
  /// The settings that `init(environment:)` reads, for `--help`.
  public static let settings = [
    Setting.allowNetworks.help, Setting.fetchRelay.help, Setting.proxy.help,
  ]
  private static let maximumRedirects = 10

  private let addressGuard: AddressGuard
  private let relay: FetchRelay?
  private let proxy: String?
  // Two pools, because the guard acts on connecting: a reused trusted connection would get past it.
  private let trustedLoop = TransferLoop()
  private let guardedLoop = TransferLoop()
  // libcurl blocks while it waits for the end of an SMTP exchange, which must not hold up HTTP.
  let mailLoop = TransferLoop()

  public init(allowedNetworks: [NetworkRange] = [], relay: FetchRelay? = nil, proxy: String? = nil)
  {
    addressGuard = AddressGuard(allowed: allowedNetworks)
    self.relay = relay
    self.proxy = proxy
  }

  public convenience init(environment: Environment) throws(SettingError) {
    try self.init(
      allowedNetworks: environment.value(of: .allowNetworks),
      relay: environment.value(of: .fetchRelay)?.template,
      proxy: environment.value(of: .proxy)
    )
  }

  public func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
    guard var address = WebAddress(request.url) else {
      throw .invalidRequest("That is not an http or https address.")
    }
    let deadline = ContinuousClock.now + request.timeout
    var request = request
    for _ in 0...Self.maximumRedirects {
      let response = try await exchange(request, with: address)
      guard request.followsRedirects, [301, 302, 303, 307, 308].contains(response.status),
        let location = response.headers["Location"]
      else { return response }
      guard let target = WebAddress(location, relativeTo: address) else {
        throw .network("the server redirects to something that is not an http or https address")
      }
      request = request.redirected(to: target, from: address, status: response.status)
      request.timeout = deadline - .now
      if request.cookies != nil { request.cookies = response.cookies }
      address = target
    }
    throw .tooManyRedirects
  }

  /// A bare connection to the host of `url`, with TLS for `https`. A relay cannot carry one.
  public func connect(
    to url: String,
    trust: HTTPRequest.Trust,
    timeout: Duration
  ) async throws -> Tunnel {
    guard let address = WebAddress(url) else {
      throw HTTPError.invalidRequest("That is not an http or https address.")
    }
    guard trust != .shop || relay == nil else {
      throw HTTPError.network("a relay carries only requests")
    }
    let proxy = trust == .shop ? proxy : nil
    let transfer = try Transfer(
      url: address.text,
      protocols: "http,https",
      timeout: timeout,
      proxy: proxy
    )
    if proxy != nil {
      try refuseIfLocal(url)
    } else if trust != .trusted {
      transfer.connectOnly(where: addressGuard, host: address.host)
    }
    return try await Tunnel(connecting: transfer)
  }

  /// For an address that a go-between will fetch. It resolves names itself, so only what the
  /// address spells out can be refused.
  public func refuseIfLocal(_ url: String) throws(HTTPError) {
    guard let host = WebAddress(url)?.host else {
      throw .invalidRequest("That is not an http or https address.")
    }
    guard addressGuard.permitsLiteral(host: host) else { throw .addressRefused(host: host) }
  }

  private func exchange(
    _ request: HTTPRequest,
    with address: WebAddress
  ) async throws(HTTPError) -> HTTPResponse {
    let relayed = request.trust == .shop ? relay?.address(for: address.text) : nil
    let proxy = request.trust == .shop && relayed == nil ? proxy : nil
    let transfer = try Transfer(
      url: relayed ?? address.text,
      protocols: "http,https",
      timeout: request.timeout,
      proxy: proxy
    )
    try transfer.prepare(request)
    if request.trust == .trusted {
      try await trustedLoop.perform(transfer)
    } else if relayed != nil || proxy != nil {
      try refuseIfLocal(address.text)
      try await trustedLoop.perform(transfer)
    } else {
      transfer.connectOnly(where: addressGuard, host: address.host)
      try await guardedLoop.perform(transfer)
    }
    return HTTPResponse(
      status: transfer.status,
      headers: transfer.headers,
      body: transfer.received,
      url: address.text,
      cookies: transfer.cookies
    )
  }
}

extension Transfer {
  fileprivate func prepare(_ request: HTTPRequest) throws(HTTPError) {
    guard HTTPHeaders.isToken(request.method) else {
      throw .invalidRequest("\(request.method.debugDescription) is not an HTTP method.")
    }
    set(CURLOPT_HTTPHEADER, try request.headers.lines() + ["Expect:"])
    set(CURLOPT_USERAGENT, "Magpie")
    set(CURLOPT_ACCEPT_ENCODING, "")
    if let body = request.body ?? (["POST", "PUT", "PATCH"].contains(request.method) ? [] : nil) {
      post(body)
    }
    if request.method == "HEAD" {
      set(CURLOPT_NOBODY, 1)
    } else {
      set(CURLOPT_CUSTOMREQUEST, request.method)
    }
    if let cookies = request.cookies {
      set(CURLOPT_COOKIEFILE, "")
      for line in cookies { set(CURLOPT_COOKIELIST, line) }
    }
    receive(upTo: request.bodyLimit)
  }
}
