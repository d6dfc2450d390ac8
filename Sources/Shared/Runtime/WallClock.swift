import FoundationEssentials

/// The time of day, passed in so that tests can move it.
public struct WallClock: Sendable {
  public static let system = WallClock { Date() }

  private let read: @Sendable () -> Date

  public init(_ read: @escaping @Sendable () -> Date) {
    self.read = read
  }

  public var now: Date { read() }
}
