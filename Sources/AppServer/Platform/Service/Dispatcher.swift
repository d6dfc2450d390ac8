import API
import Database
import Runtime
import Synchronization
import Wire

/// Takes a request from the wire through authorization to its handler, and turns any failure into a
/// problem.
public final class Dispatcher: Sendable {
  /// Running and waiting together. Waiting costs less than being refused and asking again.
  private static let capacity = 4096
  private static let busy = Problem.unavailable(.serverBusy)

  private let entries: [String: Router.Entry]
  private let switchedOff: [String: Feature]
  private let authenticator: any Authenticator
  private let idempotency: Idempotency
  private let streams: OpenStreams
  private let context: Context
  private let accepted = Atomic(0)
  private let running = FairSemaphore(512, share: 128, longestQueue: 3072)

  public init(_ router: Router, authenticator: any Authenticator, context: Context) {
    entries = router.all
    self.authenticator = authenticator
    self.context = context
    idempotency = Idempotency(context: context)
    streams = OpenStreams(events: context.processSession.events)
    var switchedOff: [String: Feature] = [:]
    for group in RouteTable.groups {
      guard let feature = group.feature, !context.settings.features.contains(feature) else {
        continue
      }
      for route in group.routes { switchedOff[route.name] = feature }
    }
    self.switchedOff = switchedOff
  }

  public func respond(to request: WireRequest) async -> WireResponse {
    await Log.$requestID.withValue(request.trace) {
      let reply = Reply(status: entries[request.operation]?.route.status ?? 200)
      defer { accepted.subtract(1, ordering: .relaxed) }
      context.log.debug("Answering", ["operation": request.operation])
      do {
        guard accepted.add(1, ordering: .relaxed).newValue <= Self.capacity else { throw Self.busy }
        return try await Requester.$current.withValue(request.client) {
          try await answer(request, reply: reply)
        }
      } catch {
        let problem = problem(for: error, in: request.operation)
        if let seconds = problem.retryAfter { reply.setHeader("Retry-After", String(seconds)) }
        let body = (try? ReplyEncoder.encode(problem)).map(WireBody.json) ?? .none
        return WireResponse(
          status: problem.status,
          headers: reply.head.withLock { $0.headers },
          body: body
        )
      }
    }
  }

  private func answer(_ request: WireRequest, reply: Reply) async throws -> WireResponse {
    if request.operation == WireAdmission.operation { return try await admit(request) }
    if let feature = switchedOff[request.operation] {
      throw Problem(
        404,
        "module-off",
        .moduleOff,
        detail: "The \(feature.rawValue) module is switched off; see MAGPIE_MODULES."
      )
    }
    let entry = try entries[request.operation].orNotFound(.noSuchOperation)
    let caller = try await authorize(request, for: entry.route)
    func run() async throws -> WireResponse {
      let body = try await entry.answer(request, caller, reply, streams)
      return reply.head.withLock { head in
        WireResponse(status: head.status, headers: head.headers, body: body)
      }
    }
    return try await Requester.$current.withValue(caller?.id.description ?? request.client) {
      let place = try await running.take()
      var response: WireResponse
      if entry.route.takesIdempotencyKey, let key = request.headers["idempotency-key"] {
        response = try await idempotency.once(key: key, request: request, caller: caller, run)
      } else {
        response = try await run()
      }
      response.place = place
      return response
    }
  }

  private func admit(_ request: WireRequest) async throws -> WireResponse {
    let route = try request.path.first.flatMap { entries[$0] }.orNotFound(.noSuchOperation).route
    let caller = try await authorize(request, for: route)
    return WireResponse(
      status: 204,
      headers: [WireAdmission.senderHeader: caller?.id.description ?? request.client]
    )
  }

  private func authorize(_ request: WireRequest, for route: RouteInfo) async throws -> Caller? {
    let access = route.access
    guard access != .anyone else { return nil }
    let token = try request.headers["authorization"].map(bearerToken)
    let caller = try await authenticator.caller(token: token, access: access)
    guard caller != nil || access == .visitor else { throw Problem.signInRequired }
    if let scope = caller?.scope, !scope.allows(route) {
      throw Problem(403, "out-of-scope", .outOfScope(scope: scope.rawValue))
    }
    guard access != .admin || caller?.isAdmin == true else {
      throw Problem(403, "admin-only", .adminOnly)
    }
    return caller
  }

  private func bearerToken(in header: String) throws -> String {
    let words = header.utf8.split(separator: UInt8(ascii: " ")).map {
      String(decoding: $0, as: UTF8.self)
    }
    guard words.count == 2, words[0].lowercased() == "bearer" else { throw Problem.signInRequired }
    return words[1]
  }

  private func problem(for error: any Error, in operation: String) -> Problem {
    switch error {
    case let problem as Problem:
      return problem
    case is FairSemaphore.QueueIsFull:
      return Self.busy
    case let error as DatabaseError where error.isDiskFull:
      context.log.error("The database's disk is full", ["operation": operation, "error": error])
      return Problem(503, "disk-full", .diskFull, retryAfter: 60)
    case let error as DatabaseError where error.isTimeout:
      context.log.warning("A statement took too long", ["operation": operation, "error": error])
      return .unavailable(.serverBusy, detail: "The database is busy. Try again in a moment.")
    case let error as DatabaseError where error.isUnavailable:
      return .unavailable(.databaseUnreachable)
    case let error as DatabaseError where error.isBadValue:
      context.log.warning("The database refused a value", ["operation": operation, "error": error])
      return Problem(
        422,
        "invalid",
        .unstorableValue,
        detail:
          "A value in the request is out of range, or holds a character that cannot be stored."
      )
    case let error as DatabaseError where error.isForeignKeyViolation:
      return Problem(
        409,
        "conflict",
        .justRemoved,
        detail: "Something that this request refers to has just been removed."
      )
    case _ where Task.isCancelled:
      return Problem(
        504,
        "timeout",
        .timeout,
        detail: "The request took too long, and was stopped."
      )
    default:
      context.log.error("A request failed", ["operation": operation, "error": "\(error)"])
      return Problem(
        500,
        "internal",
        .internalError,
        detail: "Something went wrong. The server's log has it under \(Log.requestID ?? operation)."
      )
    }
  }
}
