import API

/// What an update has under way, and whether it is time to claim more.
struct UpdatePace {
  /// A run of everything ignores Magpie's own pauses, until this many checks in a row have failed
  /// at the shop.
  private static let failuresTolerated = 3

  private let concurrency: Int
  /// Checks, and transactions that store unchanged ones.
  private var running = 0
  private var failures: [String: Int] = [:]
  /// A check that ends brings no shop's turn nearer, so nothing is claimed until the next tick.
  private(set) var hasRunDry = false
  var timer: Task<Void, any Error>?

  init(concurrency: Int) {
    self.concurrency = concurrency
  }

  var free: Int { concurrency - running }
  var givenUp: [String] { failures.filter { $0.value >= Self.failuresTolerated }.map(\.key) }

  var isTimeToClaim: Bool {
    // Claiming several at a time saves round trips.
    hasRunDry ? running == 0 && timer == nil : free * 2 >= concurrency
  }

  mutating func claimed(_ count: Int) {
    hasRunDry = count < free
    running += count
  }

  mutating func beganStoring() {
    running += 1
  }

  mutating func checked(at shop: String, _ outcome: CheckOutcome?) {
    // A shop that lets requests hang gives errors.
    let hasFailed = outcome?.status == .blocked || outcome?.status == .error
    failures[shop] = hasFailed ? failures[shop, default: 0] + 1 : nil
    endedOne()
  }

  mutating func endedOne() {
    // A suspect is checked outside the count.
    running = max(0, running - 1)
    // The run may be over, and need not wait to find that out.
    if running == 0 { timer?.cancel() }
  }

  mutating func ticked() {
    timer = nil
    hasRunDry = false
  }
}
