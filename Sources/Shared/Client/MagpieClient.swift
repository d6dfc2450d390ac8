@_exported import API
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Typed calls to a Magpie gateway. A refused call throws its `Problem`.
///
///     let product = try await client.call(ProductRoutes.add, AddProduct(url: link))
///     for try await tracking in client.items(TrackingRoutes.list) { … }
public struct MagpieClient: Sendable {
  let address: URL
  let session: URLSession
  let keeper: TokenKeeper

  /// `address` is the gateway's, without `/api/v1`. `onChange` is told of each new pair of tokens,
  /// and of nil when the user has been signed out; store them there.
  public init(
    address: URL,
    credentials: Credentials? = nil,
    session: URLSession = .shared,
    onChange: @escaping @Sendable (Credentials?) -> Void = { _ in }
  ) {
    self.address = address
    self.session = session
    keeper = TokenKeeper(credentials, onChange: onChange)
  }

  public var credentials: Credentials? {
    get async { await keeper.current }
  }

  public func setCredentials(_ credentials: Credentials?) async {
    await keeper.set(credentials)
  }

  @discardableResult
  public func call<Path, Input, Output>(
    _ route: Route<Path, Input, Output>,
    _ path: Path,
    _ input: Input,
    page: PageQuery? = nil,
    idempotencyKey: String? = nil
  ) async throws -> Output {
    var request = try request(for: route.info, path: path.pathValues, input: input, page: page)
    request.setValue(idempotencyKey, forHTTPHeaderField: "Idempotency-Key")
    let (data, response) = try await authorized(request, access: route.info.access, send: send)
    switch route.info.output {
    case .none:
      return try required(Empty() as? Output)
    case .download:
      let type = response.value(forHTTPHeaderField: "Content-Type") ?? "application/octet-stream"
      return try required(
        Download(data: data, contentType: type, filename: response.suggestedFilename) as? Output
      )
    case .json, .redirect, .events:
      return try JSON.decode(from: data, toleratingNewValues: true)
    }
  }

  @discardableResult
  public func call<Input, Output>(
    _ route: Route<Empty, Input, Output>,
    _ input: Input,
    idempotencyKey: String? = nil
  ) async throws -> Output {
    try await call(route, Empty(), input, idempotencyKey: idempotencyKey)
  }

  @discardableResult
  public func call<Path, Output>(
    _ route: Route<Path, Empty, Output>,
    _ path: Path
  ) async throws -> Output {
    try await call(route, path, Empty())
  }

  @discardableResult
  public func call<Output>(_ route: Route<Empty, Empty, Output>) async throws -> Output {
    try await call(route, Empty(), Empty())
  }

  /// Sends with the access token; when that has expired, refreshes it and sends once more.
  func authorized<Answer>(
    _ request: URLRequest,
    access: Access,
    send: (URLRequest) async throws -> Answer
  ) async throws -> Answer {
    func sendAs(_ credentials: Credentials?) async throws -> Answer {
      var request = request
      request.setValue(
        credentials.map { "Bearer \($0.accessToken)" },
        forHTTPHeaderField: "Authorization"
      )
      return try await send(request)
    }
    let used = access == .anyone ? nil : await keeper.current
    do {
      return try await sendAs(used)
    } catch let problem as Problem where problem.status == 401 {
      guard let used, let renewed = try await keeper.replace(used, using: refresh) else {
        throw problem
      }
      return try await sendAs(renewed)
    }
  }

  @Sendable private func refresh(_ token: String) async throws -> Credentials {
    var request = URLRequest(url: address.appending(path: RouteInfo.prefix + "/auth/refresh"))
    request.httpMethod = "POST"
    request.setValue("application/json", forHTTPHeaderField: "Content-Type")
    request.httpBody = try JSON.encode(["refreshToken": token])
    return try await JSON.decode(from: send(request).0)
  }

  private func send(_ request: URLRequest) async throws -> (Data, HTTPURLResponse) {
    let (data, response) = try await session.data(for: request)
    guard let response = response as? HTTPURLResponse else { throw URLError(.badServerResponse) }
    guard response.statusCode < 400 else { throw Problem(status: response.statusCode, body: data) }
    return (data, response)
  }
}

extension Problem {
  /// A proxy in front of the gateway may answer with a page of its own.
  init(status: Int, body: Data) {
    self =
      (try? JSON.decode(from: body))
      ?? Problem(status, "http", "The service answered with status \(status).")
  }
}
