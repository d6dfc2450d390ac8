import Runtime
import Synchronization

/// Runs one kind of quick `SELECT` that many requests make. Those that wait together are merged into
/// one statement, since PostgreSQL spends more on starting a plan than on running it. A slow one
/// holds up the others, so each kind gets `Lookups` of its own.
public final class Lookups: SQLRunner {
  private struct Lookup {
    let ticket: Int
    let sql: SQL
  }

  private struct State {
    var lastTicket = 0
    var unsent: [Lookup] = []
    var callers: [Int: CheckedContinuation<ResultSet, any Error>] = [:]
    var sender: Task<Void, Never>?
    /// The tickets that the sender waits for.
    var sent: [Int] = []
  }

  /// A quarter of those that wait go at once, within these bounds. If all went, the requests would
  /// move in one crowd, and each tier would stand idle while another has them.
  private static let smallestGroup = 6
  private static let largestGroup = 32

  private let db: Database
  private let state = Mutex(State())

  public init(in db: Database) {
    self.db = db
  }

  public func run(_ sql: SQL) async throws -> ResultSet {
    // A write shares no transaction with others, and a request must see what it has written.
    guard sql.isQuery, JointTransaction.current == nil else { return try await db.run(sql) }
    let ticket = state.withLock { state in
      state.lastTicket += 1
      return state.lastTicket
    }
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { caller in
        add(Lookup(ticket: ticket, sql: sql), for: caller)
        if Task.isCancelled { cancel(ticket) }
      }
    } onCancel: {
      cancel(ticket)
    }
  }

  private func add(_ lookup: Lookup, for caller: CheckedContinuation<ResultSet, any Error>) {
    state.withLock { state in
      state.callers[lookup.ticket] = caller
      state.unsent.append(lookup)
      if state.sender == nil { replaceSender(in: &state) }
    }
  }

  private func replaceSender(in state: inout State) {
    state.sent = []
    state.sender = nil
    guard !state.unsent.isEmpty else { return }
    // It starts after the requests that are ready now, and belongs to none of them.
    state.sender = Task.detached(executorPreference: EventLoop.shared) { [self] in
      // The next group leaves before the callers of the last one go on, so PostgreSQL has work.
      while let lookups = takeUnsent() { await send(lookups) }
      self.state.withLock { replaceSender(in: &$0) }
    }
  }

  private func takeUnsent() -> [Lookup]? {
    state.withLock { state in
      guard let first = state.unsent.first, !Task.isCancelled else { return nil }
      let size = min(max(state.unsent.count / 4, Self.smallestGroup), Self.largestGroup)
      var lookups = [first]
      var passedOver: [Lookup] = []
      for other in state.unsent.dropFirst() {
        guard lookups.count < size else { break }
        let isMergeable = other.sql.isMergeable(with: first.sql)
        if isMergeable { lookups.append(other) } else { passedOver.append(other) }
      }
      state.unsent.replaceSubrange(..<(lookups.count + passedOver.count), with: passedOver)
      state.sent = lookups.map(\.ticket)
      return lookups
    }
  }

  private func send(_ lookups: [Lookup]) async {
    do {
      let results = try await results(of: lookups.map(\.sql))
      for (lookup, result) in zip(lookups, results) { answer(lookup.ticket, .success(result)) }
    } catch let error as DatabaseError where error.isBadValue && lookups.count > 1 {
      // One caller's value must not fail the others.
      for lookup in lookups { await send([lookup]) }
    } catch {
      for lookup in lookups { answer(lookup.ticket, .failure(error)) }
    }
  }

  private func results(of queries: [SQL]) async throws -> [ResultSet] {
    guard queries.count > 1 else { return [try await db.run(queries[0])] }
    return try await db.run(SQL(merging: queries)).unmerged(count: queries.count)
  }

  private func cancel(_ ticket: Int) {
    answer(ticket, .failure(CancellationError()))
    state.withLock { state in
      state.unsent.removeAll { $0.ticket == ticket }
      // A connection that never answers must not hold up all later lookups.
      let isAwaited = state.sent.contains(where: state.callers.keys.contains)
      if state.sent.contains(ticket), !isAwaited { state.sender?.cancel() }
    }
  }

  private func answer(_ ticket: Int, _ outcome: Result<ResultSet, any Error>) {
    state.withLock { $0.callers.removeValue(forKey: ticket) }?.resume(with: outcome)
  }
}
