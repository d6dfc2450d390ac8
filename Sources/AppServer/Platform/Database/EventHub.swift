import API
import Foundation
import Synchronization

public struct Event: Sendable {
  public let name: String
  public let json: String
}

/// Hands the events that any process publishes to this one's subscribers. Events are hints, and are
/// not stored.
public final class EventHub: Sendable {
  private let subscribers = Mutex<[String: [UUID: AsyncStream<Event>.Continuation]]>([:])

  /// The stream ends when events may have been missed; subscribe again, and look at the tables.
  public func subscribe(to topics: [String]) -> AsyncStream<Event> {
    let id = UUID()
    let (events, continuation) = AsyncStream<Event>.makeStream(
      bufferingPolicy: .bufferingNewest(256)
    )
    continuation.onTermination = { [weak self] _ in
      self?.subscribers.withLock { subscribers in
        for topic in topics {
          subscribers[topic]?[id] = nil
          if subscribers[topic]?.isEmpty == true { subscribers[topic] = nil }
        }
      }
    }
    subscribers.withLock { for topic in topics { $0[topic, default: [:]][id] = continuation } }
    return events
  }

  func deliver(_ payload: String) {
    let lines = payload.utf8.split(separator: UInt8(ascii: "\n"), maxSplits: 2)
      .map { String(decoding: $0, as: UTF8.self) }
    guard lines.count == 3 else { return }
    let topics = lines[0].split(separator: " ").map(String.init)
    let event = Event(name: lines[1], json: lines[2])
    let listening = subscribers.withLock { byTopic in
      topics.flatMap { topic in byTopic[topic, default: [:]].values }
    }
    for subscriber in listening { subscriber.yield(event) }
  }

  func finishAll() {
    for subscriber in subscribers.withLock({ $0.values.flatMap(\.values) }) { subscriber.finish() }
  }
}

extension SQLRunner {
  /// Tells the subscribers of these topics, on every server, once the transaction commits. Topics
  /// hold no spaces. PostgreSQL limits an event to 8000 bytes, so `body` should be ids, and under
  /// 3000 bytes.
  public func publish(
    _ name: String,
    _ body: some Encodable = Empty(),
    to topics: [String]
  ) async throws {
    guard !topics.isEmpty else { return }
    let json = String(decoding: try JSON.encode(body), as: UTF8.self)
    let payloads = stride(from: 0, to: topics.count, by: 80).map {
      "\(topics[$0...].prefix(80).joined(separator: " "))\n\(name)\n\(json)"
    }
    try await execute("SELECT pg_notify('magpie', payload) FROM unnest(\(payloads)) AS payload")
  }
}
