import API
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

public struct LiveEvent: Sendable {
  public let name: String
  public let json: Data
}

extension MagpieClient {
  public func events(
    _ route: Route<Empty, Empty, EventStream>
  ) async throws -> AsyncThrowingStream<
    LiveEvent, any Error
  > {
    try await events(route, Empty())
  }

  /// Returns once the stream is open. It ends now and then, by design: open it again, and reload
  /// what it stands for.
  public func events<Input>(
    _ route: Route<Empty, Input, EventStream>,
    _ input: Input
  ) async throws -> AsyncThrowingStream<LiveEvent, any Error> {
    let request = try request(for: route.info, path: [], input: input, page: nil)
    return try await authorized(request, access: route.info.access) { request in
      try await withCheckedThrowingContinuation { opened in
        let reader = EventReader(opened: opened)
        let session = URLSession(
          configuration: session.configuration,
          delegate: reader,
          delegateQueue: nil
        )
        let task = session.dataTask(with: request)
        reader.sink.onTermination = { _ in task.cancel() }
        task.resume()
        session.finishTasksAndInvalidate()
      }
    }
  }
}

// Unchecked: URLSession calls a delegate on one serial queue.
private final class EventReader: NSObject, URLSessionDataDelegate, @unchecked Sendable {
  typealias Events = AsyncThrowingStream<LiveEvent, any Error>

  let sink: Events.Continuation
  private var unopened: (events: Events, waiting: CheckedContinuation<Events, any Error>)?
  private var unread = Data()
  private var name = "message"

  init(opened: CheckedContinuation<Events, any Error>) {
    let (events, sink) = Events.makeStream()
    self.sink = sink
    unopened = (events, opened)
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    unread += data
    guard (dataTask.response as? HTTPURLResponse)?.statusCode == 200 else { return }
    if let (events, waiting) = unopened.take() { waiting.resume(returning: events) }
    while let end = unread.firstIndex(of: 10) {
      let line = unread[..<end]
      unread = Data(unread[end...].dropFirst())
      if line.starts(with: "event: ".utf8) {
        name = String(decoding: line.dropFirst(7), as: UTF8.self)
      }
      if line.starts(with: "data: ".utf8) {
        sink.yield(LiveEvent(name: name, json: Data(line.dropFirst(6))))
      }
    }
  }

  func urlSession(
    _ session: URLSession,
    task: URLSessionTask,
    didCompleteWithError error: (any Error)?
  ) {
    let status = (task.response as? HTTPURLResponse)?.statusCode ?? 502
    unopened.take()?.waiting.resume(throwing: error ?? Problem(status: status, body: unread))
    sink.finish(throwing: error)
  }
}
