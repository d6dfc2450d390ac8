import Runtime

/// Bounds the bodies that are held at once. One that has no place yet is left unread, and so costs
/// no memory.
struct LargeBodies: Sendable {
  /// Every connection may hold a body of this size.
  static let smallest = 16 << 10
  private static let patience = Duration.seconds(30)

  private let places = FairSemaphore(32, share: 4, longestQueue: 256)
  /// Two of these could fill the room on the disk.
  private let hugePlaces = FairSemaphore(2, share: 1, longestQueue: 4)

  /// Nil when none came free in time.
  func place(forBodyOf size: Int, from sender: String) async -> FairSemaphore.Place? {
    let places = size > 64 << 20 ? hugePlaces : places
    return try? await withDeadline(Self.patience) { try await places.take(for: sender) }
  }
}
