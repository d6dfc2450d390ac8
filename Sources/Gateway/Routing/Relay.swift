import API
import HTTPServer
import Runtime
import Wire

/// Carries an HTTP request over the wire, and the answer back.
struct Relay: Sendable {
  private static let forwardedHeaders: Set = [
    "authorization", "cookie", "user-agent", "accept-language", "content-type", "origin",
    "sec-fetch-site",
    "idempotency-key",
  ]
  /// Keeps proxies from closing a quiet stream, and shows when its client has gone.
  private static let heartbeat = Duration.seconds(20)
  private static let unreachable = ServedResponse.problem(
    .unavailable(.serverUnreachable, detail: "The server cannot be reached. Try again in a moment.")
  )

  let wire: WireClient

  func forward(
    _ request: ServedRequest,
    to route: RouteInfo,
    values: [String],
    client: String,
    id: String
  ) async -> ServedResponse {
    do {
      let query =
        route.input == .form ? ServedRequest.formFields(in: request.text[...]) : request.query
      guard !(values + query.keys + query.values).contains(where: { $0.utf8.contains(0) }) else {
        throw Problem(
          400,
          "malformed",
          .malformedRequest,
          detail: "The address holds a NUL character."
        )
      }
      let message = WireRequest(
        operation: route.name,
        path: values,
        query: query,
        headers: request.headers.filter { Self.forwardedHeaders.contains($0.key) },
        client: client,
        trace: id,
        deadline: route.deadline,
        body: try body(of: request, kind: route.input)
      )
      return try response(for: await wire.send(message, isSafeToRepeat: route.method == .get))
    } catch let problem as Problem {
      return .problem(problem)
    } catch WireClient.Failure.timedOut {
      return .problem(
        Problem(
          504,
          "timeout",
          .timeout,
          detail: "The server did not answer within \(route.deadline) seconds."
        )
      )
    } catch {
      return Self.unreachable
    }
  }

  func admission(of request: ServedRequest, to route: RouteInfo, client: String) async -> Admission
  {
    let question = WireRequest(
      operation: WireAdmission.operation,
      path: [route.name],
      headers: request.headers.filter { $0.key == "authorization" },
      client: client
    )
    guard let answer = try? await wire.send(question, isSafeToRepeat: true) else {
      return .refused(Self.unreachable)
    }
    // An older server does not know the question.
    if answer.status == 204 || answer.status == 404 {
      return .sender(answer.headers[WireAdmission.senderHeader] ?? client)
    }
    return .refused((try? response(for: answer)) ?? Self.unreachable)
  }

  private func body(of request: ServedRequest, kind: RouteInfo.InputKind) throws -> WireBody {
    if kind == .upload { return .binary(request.upload ?? Spool()) }
    guard kind == .json, !request.body.isEmpty else { return .none }
    let json = Array(request.body.trimmingPrefix("\u{FEFF}".utf8))
    do {
      try JSONScanner.check(json, maximumDepth: WireLimits.bodyDepth)
    } catch {
      throw Problem(
        400,
        "malformed",
        .malformedRequest,
        detail: "The body cannot be read: \(error).",
        field: "body"
      )
    }
    return .json(json)
  }

  private func response(for answer: WireResponse) throws -> ServedResponse {
    var headers = answer.headers
    headers["Cache-Control"] = headers["Cache-Control"] ?? "no-store"
    if answer.status == 401 { headers["WWW-Authenticate"] = "Bearer" }
    let body: ServedResponse.Body
    switch answer.body {
    case .none:
      body = .bytes([])
    case .json(let json):
      body = .bytes(json)
      headers["Content-Type"] =
        answer.status >= 400 ? "application/problem+json" : "application/json"
    case .binary(let file):
      body = file.isOnDisk ? .file(file) : .bytes(try file.read())
      // A stored file must never run as a page of this origin.
      headers["Content-Security-Policy"] = "default-src 'none'; sandbox"
    case .events(let events):
      headers["Content-Type"] = "text/event-stream"
      headers["X-Accel-Buffering"] = "no"
      body = .stream(serverSentEvents(events))
    }
    let cookies = headers.removeValue(forKey: "Set-Cookie")?.split(separator: "\n") ?? []
    return ServedResponse(
      status: answer.status,
      headers: headers.map { ($0.key, $0.value) } + cookies.map { ("Set-Cookie", String($0)) },
      body: body
    )
  }

  private func serverSentEvents(_ events: AsyncStream<WireEvent>) -> AsyncStream<[UInt8]> {
    AsyncStream { continuation in
      let heartbeat = Task {
        await repeating(every: Self.heartbeat) { continuation.yield(Array(":\n\n".utf8)) }
      }
      let forwarding = Task {
        for await event in events {
          continuation.yield("event: \(event.name)\ndata: ".utf8 + event.json + "\n\n".utf8)
        }
        continuation.finish()
      }
      continuation.onTermination = { _ in
        heartbeat.cancel()
        forwarding.cancel()
      }
    }
  }
}
