import Runtime

struct JobPolicy: Sendable {
  enum Next: Equatable {
    case retry(after: Double, reason: String)
    case postpone(Double)
    case giveUp(reason: String)
  }

  let concurrency: Int
  let attempts: Int
  let timeLimit: Int
  /// How many of the slots one owner's jobs may fill.
  var share: Int?
  /// Seconds between runs of a job that recurs.
  var interval: Double?

  /// `jitter` is a random number from 0 to 1; it keeps jobs that failed together from returning
  /// together.
  func next(after error: any Error, attempt: Int, jitter: Double) -> Next {
    let backoff = longestPause(after: attempt) * (0.5 + jitter / 2)
    let pause: Double
    let reason: String
    switch error as? JobFailure {
    case .postponed(let seconds): return .postpone(seconds)
    case .permanent(let reason):
      return interval.map { .retry(after: $0, reason: reason) } ?? .giveUp(reason: reason)
    case .retry(let asked, let why):
      pause = max(asked * (1 + jitter / 10), backoff)
      reason = why
    case nil:
      pause = backoff
      reason = "\(error)"
    }
    return attempt < attempts ? .retry(after: pause, reason: reason) : .giveUp(reason: reason)
  }

  /// In seconds. Each failure makes it four times as long.
  private func longestPause(after attempt: Int) -> Double {
    let firstPause = 10.0
    let mostDoublings = 20
    let doublings = min(2 * (attempt - 1), mostDoublings)
    return min(firstPause * Double(1 << doublings), interval ?? .hours(6))
  }
}
