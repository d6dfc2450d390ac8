import Runtime
import Synchronization

/// Counts answers by route and status, and how long they took.
final class RequestStatistics: Sendable {
  private struct Key: Hashable {
    let operation: String
    let status: Int
  }

  private struct Totals {
    var answers: [Key: Int] = [:]
    var buckets = [Int](repeating: 0, count: bounds.count)
    var seconds = 0.0
  }

  private static let bounds = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, .infinity]

  private let totals = Mutex(Totals())

  func record(_ operation: String, status: Int, took duration: Duration) {
    let seconds = duration / .seconds(1)
    totals.withLock { totals in
      totals.answers[Key(operation: operation, status: status), default: 0] += 1
      totals.buckets[Self.bounds.count { $0 < seconds }] += 1
      totals.seconds += seconds
    }
  }

  var metrics: [Metric] {
    let totals = totals.withLock { $0 }
    var answers = Metric(
      "http_requests_total",
      .counter,
      help: "Requests that this gateway answered."
    )
    for (key, count) in totals.answers {
      answers.add(Double(count), ["operation": key.operation, "status": String(key.status)])
    }
    var durations = Metric(
      "http_request_duration_seconds",
      .histogram,
      help: "Time until the answer was ready."
    )
    var sum = 0
    for (bound, count) in zip(Self.bounds, totals.buckets) {
      sum += count
      durations.add(Double(sum), suffix: "_bucket", ["le": bound.isFinite ? String(bound) : "+Inf"])
    }
    durations.add(totals.seconds, suffix: "_sum")
    durations.add(Double(sum), suffix: "_count")
    return [answers, durations]
  }
}
