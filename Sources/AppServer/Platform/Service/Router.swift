import API
import Foundation
import Runtime
import Synchronization
import Wire

/// The handler of each route. The routes are looked at only once they are served, because making
/// their types takes most of a command's time to start.
public final class Router: Sendable {
  struct Entry: Sendable {
    let route: RouteInfo
    let answer: @Sendable (WireRequest, Caller?, Reply, OpenStreams) async throws -> WireBody
  }

  private typealias Addition = @Sendable (inout [String: Entry]) -> Void

  private let additions = Mutex<[Addition]>([])

  var all: [String: Entry] {
    additions.withLock { $0 }.reduce(into: [:]) { entries, add in add(&entries) }
  }

  public func on<Path, Input, Output>(
    _ route: @autoclosure @escaping @Sendable () -> Route<Path, Input, Output>,
    _ handler: @escaping @Sendable (Call<Path, Input>) async throws -> Output
  ) {
    add(route) { call, streams, kind in
      let output = try await handler(call)
      guard kind == .events else { return try Self.body(of: output, kind: kind, reply: call.reply) }
      return .events(
        try streams.open(topics: required(output as? EventStream).topics, for: call.caller)
      )
    }
  }

  /// For a download that may be too large for memory.
  public func send<Path, Input>(
    _ route: @autoclosure @escaping @Sendable () -> Route<Path, Input, Download>,
    _ handler: @escaping @Sendable (Call<Path, Input>) async throws -> LargeFile
  ) {
    add(route) { call, _, _ in
      let file = try await handler(call)
      guard file.bytes.count <= WireLimits.binaryBody else {
        throw Problem(413, "too-large", .fileTooLarge(limit: WireLimits.binaryBody >> 20))
      }
      call.reply.describeFile(contentType: file.contentType, name: file.name)
      return .binary(file.bytes)
    }
  }

  /// For an upload that may be too large for memory. The handler gets it beside the call, whose
  /// `data` is empty.
  public func receive<Path, Options, Output>(
    _ route: @autoclosure @escaping @Sendable () -> Route<Path, Upload<Options>, Output>,
    _ handler: @escaping @Sendable (Call<Path, Upload<Options>>, Spool) async throws -> Output
  ) {
    add(route, readsUpload: false) { call, _, _ in
      let file =
        if case .binary(let file) = call.request.body { file } else {
          Spool(try call.request.body.bytes)
        }
      return .json(try ReplyEncoder.encode(await handler(call, file)))
    }
  }

  /// For a GET that many ask alike, whose JSON depends on its path, its query and its caller alone.
  /// Add its handler first.
  public func shareReplies(of route: some AnyRoute, in context: Context) {
    let cache = ReplyCache(context: context)
    later { entries in
      guard let plain = entries[route.info.name] else { return }
      entries[route.info.name] = Entry(route: plain.route) { request, caller, reply, events in
        try await cache.body(for: request, from: caller) {
          try await plain.answer(request, caller, reply, events)
        }
      }
    }
  }

  /// For a route that answers 204.
  public func perform<Path, Input>(
    _ route: @autoclosure @escaping @Sendable () -> Route<Path, Input, Empty>,
    _ handler: @escaping @Sendable (Call<Path, Input>) async throws -> Void
  ) {
    on(route()) { call in
      try await handler(call)
      return Empty()
    }
  }

  private typealias Answer<Path: RoutePath, Input: Payload> =
    @Sendable (Call<Path, Input>, OpenStreams, RouteInfo.OutputKind) async throws -> WireBody

  private func later(_ addition: @escaping Addition) {
    additions.withLock { $0.append(addition) }
  }

  private func add<Path, Input, Output>(
    _ route: @escaping @Sendable () -> Route<Path, Input, Output>,
    readsUpload: Bool = true,
    _ answer: @escaping Answer<Path, Input>
  ) {
    later { entries in
      let info = route().info
      entries[info.name] = Self.entry(for: info, readsUpload: readsUpload, answer)
    }
  }

  private static func entry<Path, Input>(
    for info: RouteInfo,
    readsUpload: Bool,
    _ answer: @escaping Answer<Path, Input>
  ) -> Entry {
    Entry(route: info) { request, caller, reply, streams in
      let path = try Path(pathValues: request.path).orNotFound(.noSuchThing)
      let body = readsUpload ? Data(try request.body.bytes) : Data()
      let input: Input = try Problem.namingField {
        try Self.input(from: request, body: body, kind: info.input)
      }
      return try await answer(
        Call(path: path, input: input, caller: caller, reply: reply, request: request),
        streams,
        info.output
      )
    }
  }

  private static func input<Input: Payload>(
    from request: WireRequest,
    body: Data,
    kind: RouteInfo.InputKind
  ) throws -> Input {
    switch kind {
    case .none, .query:
      return try Query.decode(request.query)
    case .json:
      return try JSON.decode(from: body.isEmpty ? Data("{}".utf8) : body)
    case .form, .upload:
      let type = try required(Input.self as? any WrappedInput.Type)
      let contentType = request.headers["content-type"] ?? "application/octet-stream"
      return try required(
        type.init(fields: request.query, data: body, contentType: contentType) as? Input
      )
    }
  }

  private static func body(
    of output: some Payload,
    kind: RouteInfo.OutputKind,
    reply: Reply
  ) throws -> WireBody {
    switch kind {
    case .none, .events:
      return .none
    case .json:
      return .json(try ReplyEncoder.encode(output))
    case .redirect:
      reply.setHeader("Location", try required(output as? Redirect).location)
      return .none
    case .download:
      let file = try required(output as? Download)
      reply.describeFile(contentType: file.contentType, name: file.filename)
      return .binary(Spool(Array(file.data)))
    }
  }
}

public struct LargeFile: Sendable {
  let bytes: Spool
  let contentType: String
  let name: String

  public init(_ bytes: Spool, contentType: String, name: String) {
    self.bytes = bytes
    self.contentType = contentType
    self.name = name
  }
}

extension Reply {
  fileprivate func describeFile(contentType: String, name: String?) {
    setHeader("Content-Type", contentType)
    if let name = name?.addingPercentEncoding(
      withAllowedCharacters: .alphanumerics.union(["-", ".", "_"])
    ) {
      setHeader("Content-Disposition", "attachment; filename=\"\(name)\"; filename*=UTF-8''\(name)")
    }
  }
}
