import API

/// An item's date, and how opening, freezing and thawing move it.
public struct ExpiryState: Codable, Sendable, Equatable {
  public private(set) var expiresOn: Day?
  public private(set) var openedOn: Day?
  /// What the date goes back to if the opening was a slip.
  private(set) var sealedExpiresOn: Day?
  /// Set while the freezer has moved the date.
  private(set) var daysLeftFrozen: Int?

  public init(expiresOn: Day?, openedOn: Day? = nil) {
    self.expiresOn = expiresOn
    self.openedOn = openedOn
    sealedExpiresOn = openedOn == nil ? nil : expiresOn
  }

  func hasExpired(on today: Day) -> Bool {
    guard let expiresOn else { return false }
    return expiresOn < today
  }

  /// A typed date beats whatever was worked out before.
  public mutating func setDate(_ date: Day?) {
    self = ExpiryState(expiresOn: date, openedOn: openedOn)
  }

  /// Opening never makes anything last longer. In a freezer, it counts from the thawing.
  public mutating func open(on today: Day, keepsOpen: Int?, isFrozen: Bool) {
    guard openedOn == nil else { return }
    openedOn = today
    sealedExpiresOn = expiresOn
    if !isFrozen { limit(to: keepsOpen, from: today) }
  }

  public mutating func close() {
    guard openedOn != nil else { return }
    if daysLeftFrozen == nil { expiresOn = sealedExpiresOn }
    openedOn = nil
    sealedExpiresOn = nil
  }

  /// Freezing does not bring back what has expired, nor cut a later date short.
  public mutating func freeze(on today: Day, keepsFrozen: Int?) {
    guard let keepsFrozen, !hasExpired(on: today) else { return }
    let frozenUntil = today.advanced(by: keepsFrozen)
    guard frozenUntil > (expiresOn ?? today) else { return }
    daysLeftFrozen = expiresOn.map(today.distance)
    expiresOn = frozenUntil
  }

  /// It has the days again that it had when it was frozen.
  public mutating func thaw(on today: Day, keepsOpen: Int?) {
    limit(to: daysLeftFrozen.take(), from: today)
    guard openedOn != nil else { return }
    sealedExpiresOn = expiresOn
    limit(to: keepsOpen, from: today)
  }

  private mutating func limit(to days: Int?, from today: Day) {
    guard let last = days.map(today.advanced) else { return }
    expiresOn = min(expiresOn ?? last, last)
  }

  /// The middle of the shelf lives seen before, and the shorter of two middles.
  public static func usualShelfLife(among days: [Int]) -> Int? {
    days.isEmpty ? nil : days.sorted()[(days.count - 1) / 2]
  }
}

extension PantryItem.Freshness {
  public init(expiresOn: Day?, today: Day, warningDays: Int) {
    let daysLeft = expiresOn.map(today.distance) ?? .max
    if daysLeft < 0 {
      self = .expired
    } else if daysLeft <= warningDays {
      self = .expiring
    } else {
      self = .fresh
    }
  }
}
