import API
import Database
import Foundation
import Runtime
import Synchronization
import Wire

/// The handler of each route.
public final class Router: Sendable {
  struct Entry: Sendable {
    let route: RouteInfo
    let answer: @Sendable (WireRequest, Caller?, Reply, EventHub) async throws -> WireBody
  }

  private let entries = Mutex<[String: Entry]>([:])

  var all: [String: Entry] { entries.withLock { $0 } }
  public var handledRoutes: Set<String> { Set(all.keys) }

  public func on<Path, Input, Output>(
    _ route: Route<Path, Input, Output>, _ handler: @escaping @Sendable (Call<Path, Input>) async throws -> Output
  ) {
    let info = route.info
    let entry = Entry(route: info) { request, caller, reply, events in
      let path = try Path(pathValues: request.path).orNotFound("thing")
      let input: Input = try Problem.namingField { try Self.input(from: request, kind: info.input) }
      let output = try await handler(Call(path: path, input: input, caller: caller, reply: reply, request: request))
      return try Self.body(of: output, kind: info.output, reply: reply, events: events)
    }
    entries.withLock { $0[info.name] = entry }
  }

  /// For a route that answers 204.
  public func perform<Path, Input>(
    _ route: Route<Path, Input, Empty>, _ handler: @escaping @Sendable (Call<Path, Input>) async throws -> Void
  ) {
    on(route) { call in
      try await handler(call)
      return Empty()
    }
  }

  private static func input<Input: Payload>(from request: WireRequest, kind: RouteInfo.InputKind) throws -> Input {
    switch kind {
    case .none, .query:
      return try Query.decode(request.query)
    case .json:
      return try JSON.decode(from: request.body.bytes.isEmpty ? Data("{}".utf8) : Data(request.body.bytes))
    case .form, .upload:
      let type = try required(Input.self as? any WrappedInput.Type)
      let contentType = request.headers["content-type"] ?? "application/octet-stream"
      return try required(
        type.init(fields: request.query, data: Data(request.body.bytes), contentType: contentType) as? Input)
    }
  }

  private static func body(of output: some Payload, kind: RouteInfo.OutputKind, reply: Reply, events: EventHub) throws
    -> WireBody
  {
    switch kind {
    case .none:
      return .none
    case .json:
      return .json(try ReplyEncoder.encode(output))
    case .redirect:
      reply.setHeader("Location", try required(output as? Redirect).location)
      return .none
    case .download:
      let file = try required(output as? Download)
      reply.setHeader("Content-Type", file.contentType)
      if let name = file.filename?.addingPercentEncoding(withAllowedCharacters: .alphanumerics.union(["-", ".", "_"])) {
        reply.setHeader("Content-Disposition", "attachment; filename=\"\(name)\"; filename*=UTF-8''\(name)")
      }
      return .binary(Array(file.data))
    case .events:
      return .events(forwarding(events.subscribe(to: try required(output as? EventStream).topics)))
    }
  }

  /// A stream ends after ten minutes, so that a client has to show a valid token again.
  private static func forwarding(_ events: AsyncStream<Event>) -> AsyncStream<WireEvent> {
    AsyncStream(bufferingPolicy: .bufferingNewest(256)) { continuation in
      let forwarding = Task {
        try? await withDeadline(.seconds(600)) {
          for await event in events { continuation.yield(WireEvent(name: event.name, json: Array(event.json.utf8))) }
        }
        continuation.finish()
      }
      continuation.onTermination = { _ in forwarding.cancel() }
    }
  }
}
