/// The tasks that sleep on the `EventLoop`, in the order in which they wake.
struct Alarms {
  struct Key: Comparable {
    let time: ContinuousClock.Instant
    let token: UInt64

    static func < (left: Key, right: Key) -> Bool {
      (left.time, left.token) < (right.time, right.token)
    }
  }

  private var alarms: [(key: Key, sleeper: Poller.Waiter)] = []

  var next: ContinuousClock.Instant? { alarms.first?.key.time }

  mutating func add(_ sleeper: Poller.Waiter, at key: Key) {
    alarms.insert((key, sleeper), at: place(of: key))
  }

  mutating func take(_ key: Key) -> Poller.Waiter? {
    let index = place(of: key)
    guard index < alarms.count, alarms[index].key == key else { return nil }
    return alarms.remove(at: index).sleeper
  }

  mutating func takeDue() -> [Poller.Waiter] {
    guard !alarms.isEmpty else { return [] }
    let due = ..<place(of: Key(time: .now, token: .max))
    defer { alarms.removeSubrange(due) }
    return alarms[due].map(\.sleeper)
  }

  /// The index of the first alarm that is not before `key`.
  private func place(of key: Key) -> Int {
    var range = alarms.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = alarms[middle].key < key ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}
