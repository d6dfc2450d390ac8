import API
import Database
import Foundation
import Runtime
import Synchronization
import Wire

/// The event streams that are open on this server.
final class OpenStreams: Sendable {
  private struct Open {
    let id: UUID
    let continuation: AsyncStream<WireEvent>.Continuation
  }

  /// Half of a gateway's connections.
  private static let capacity = 2048
  private static let share = 32
  /// A client then has to show a valid token again.
  private static let lifetime = Duration.seconds(600)
  /// Triggers publish it, under this name and an id, when a session, a token or an account ends.
  private static let revoked = "revoked"

  private let events: EventHub
  /// Oldest first.
  private let byRequester = Mutex<[String?: [Open]]>([:])

  init(events: EventHub) {
    self.events = events
  }

  /// Past the requester's share, their oldest stream ends. Its client has most likely gone without
  /// a word.
  func open(topics: [String], for caller: Caller?) throws -> AsyncStream<WireEvent> {
    let (stream, continuation) = AsyncStream<WireEvent>.makeStream(
      bufferingPolicy: .bufferingNewest(256)
    )
    let id = UUID()
    let requester = Requester.current
    try add(Open(id: id, continuation: continuation), of: requester)?.continuation.finish()
    let credentials = [caller?.id.uuid, caller?.session, caller?.token?.uuid].compactMap(\.self)
    let subscription = events.subscribe(
      to: topics + credentials.map { "\(Self.revoked):\($0.uuidString.lowercased())" }
    )
    let forwarding = Task {
      try? await withDeadline(Self.lifetime) {
        for await event in subscription.prefix(while: { $0.name != Self.revoked }) {
          continuation.yield(WireEvent(name: event.name, json: Array(event.json.utf8)))
        }
      }
      continuation.finish()
      remove(id, of: requester)
    }
    continuation.onTermination = { _ in forwarding.cancel() }
    return stream
  }

  /// Returns the stream that has to make room.
  private func add(_ stream: Open, of requester: String?) throws -> Open? {
    try byRequester.withLock { streams in
      let oldest = streams[requester]?.count == Self.share ? streams[requester]?.removeFirst() : nil
      guard streams.values.reduce(0, { $0 + $1.count }) < Self.capacity else {
        throw Problem.unavailable(
          .serverBusy,
          detail: "Too many event streams are open. Try again in a moment."
        )
      }
      streams[requester, default: []].append(stream)
      return oldest
    }
  }

  private func remove(_ id: UUID, of requester: String?) {
    byRequester.withLock { streams in
      streams[requester]?.removeAll { $0.id == id }
      if streams[requester]?.isEmpty == true { streams[requester] = nil }
    }
  }
}
