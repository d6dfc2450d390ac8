import Synchronization

/// Lets a few tasks at a time do something. A place that comes free goes to the requester who holds
/// the fewest, and among equals to the one who came first.
public final class FairSemaphore: Sendable {
  /// Held until it is released.
  public final class Place: Sendable {
    private let places: FairSemaphore
    private let requester: String?

    fileprivate init(in places: FairSemaphore, of requester: String?) {
      self.places = places
      self.requester = requester
    }

    deinit {
      places.giveBack(of: requester)
    }
  }

  public struct QueueIsFull: Error {}

  private typealias Turn = CheckedContinuation<Void, any Error>

  private struct State {
    var free: Int
    var lastTicket = 0
    var held: [String?: Int] = [:]
    var queues: [String?: [(ticket: Int, turn: Turn)]] = [:]

    func places(of requester: String?) -> Int { held[requester, default: 0] }
  }

  private let share: Int
  private let longestQueue: Int
  private let state: Mutex<State>

  /// One requester holds at most `share` of the places, and has at most `longestQueue` tasks
  /// waiting.
  public init(_ count: Int, share: Int = .max, longestQueue: Int = .max) {
    self.share = share
    self.longestQueue = longestQueue
    state = Mutex(State(free: count))
  }

  public func holdingOne<Value>(_ work: () async throws -> Value) async throws -> Value {
    let place = try await take()
    defer { withExtendedLifetime(place) {} }
    return try await work()
  }

  public func take(for requester: String? = Requester.current) async throws -> Place {
    let ticket: Int? = state.withLock { state in
      if occupy(for: requester, in: &state) { return nil }
      state.lastTicket += 1
      return state.lastTicket
    }
    if let ticket { try await wait(as: requester, ticket: ticket) }
    return Place(in: self, of: requester)
  }

  private func wait(as requester: String?, ticket: Int) async throws {
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (turn: Turn) in
        state.withLock { state in
          if Task.isCancelled { return turn.resume(throwing: CancellationError()) }
          if occupy(for: requester, in: &state) { return turn.resume() }
          guard state.queues[requester, default: []].count < longestQueue else {
            return turn.resume(throwing: QueueIsFull())
          }
          state.queues[requester, default: []].append((ticket, turn))
        }
      }
    } onCancel: {
      let turn = state.withLock { dequeue(ticket, of: requester, in: &$0) }
      turn?.resume(throwing: CancellationError())
    }
  }

  private func giveBack(of requester: String?) {
    let next: Turn? = state.withLock { state in
      state.free += 1
      let stillHeld = state.places(of: requester) - 1
      state.held[requester] = stillHeld > 0 ? stillHeld : nil
      return admitNext(in: &state)
    }
    next?.resume()
  }

  private func admitNext(in state: inout State) -> Turn? {
    let firstOfEach = state.queues.map { requester, queue in
      (requester: requester, held: state.places(of: requester), ticket: queue[0].ticket)
    }
    let eligible = firstOfEach.filter { isWithinShare($0.requester, in: state) }
    let next = eligible.min { left, right in (left.held, left.ticket) < (right.held, right.ticket) }
    guard let next, occupy(for: next.requester, in: &state) else { return nil }
    return dequeue(next.ticket, of: next.requester, in: &state)
  }

  /// Work for nobody in particular has no share to exceed.
  private func isWithinShare(_ requester: String?, in state: State) -> Bool {
    requester == nil || state.places(of: requester) < share
  }

  private func occupy(for requester: String?, in state: inout State) -> Bool {
    guard state.free > 0, isWithinShare(requester, in: state) else { return false }
    state.free -= 1
    state.held[requester, default: 0] += 1
    return true
  }

  private func dequeue(_ ticket: Int, of requester: String?, in state: inout State) -> Turn? {
    guard let index = state.queues[requester]?.firstIndex(where: { $0.ticket == ticket }) else {
      return nil
    }
    let turn = state.queues[requester]?.remove(at: index).turn
    if state.queues[requester]?.isEmpty == true { state.queues[requester] = nil }
    return turn
  }
}
