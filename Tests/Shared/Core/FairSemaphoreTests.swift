import Runtime
import TestSupport
import Testing

@Suite struct FairSemaphoreTests {
  @Test func oneRequesterGetsItsShareAndAShortQueue() async throws {
    let places = FairSemaphore(3, share: 2, longestQueue: 0)
    var held = try await [places.take(for: "heavy"), places.take(for: "heavy")]
    await #expect(throws: FairSemaphore.QueueIsFull.self) { try await places.take(for: "heavy") }
    held.append(try await places.take(for: "light"))
    await #expect(throws: FairSemaphore.QueueIsFull.self) { try await places.take(for: "third") }
    held.removeFirst()
    held.append(try await places.take(for: "heavy"))
  }

  @Test func aFreePlaceGoesToWhoeverHoldsTheFewest() async throws {
    let (places, events) = (FairSemaphore(2, longestQueue: 1), Recorder<String>())
    var held = try await [places.take(for: "heavy"), places.take(for: "heavy")]
    for requester in ["heavy", "light"] {
      // Of two tasks, one is refused once the other is in the queue.
      for _ in 1...2 {
        Task {
          let place = try? await places.take(for: requester)
          events.add(place == nil ? "\(requester) waits" : requester)
          withExtendedLifetime(place) {}
        }
      }
      try await waitUntil("\(requester) waits") { events.all.contains("\(requester) waits") }
    }
    held.removeLast()
    try await waitUntil("both have had a place") { events.all.count == 4 }
    #expect(events.all.suffix(2) == ["light", "heavy"] && held.count == 1)
  }
}
