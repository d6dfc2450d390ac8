import API

/// An item's date, and how opening, freezing and thawing move it.
public struct Keeping: Codable, Sendable, Equatable {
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

  /// A typed date beats whatever was worked out before.
  public mutating func type(_ date: Day?) {
    self = Keeping(expiresOn: date, openedOn: openedOn)
  }

  /// Opening never makes anything last longer. In a freezer, it counts from the thawing.
  public mutating func open(on today: Day, keepsOpen: Int?, isFrozen: Bool) {
    guard openedOn == nil else { return }
    (openedOn, sealedExpiresOn) = (today, expiresOn)
    if !isFrozen { limit(to: keepsOpen, from: today) }
  }

  public mutating func close() {
    guard openedOn != nil else { return }
    if daysLeftFrozen == nil { expiresOn = sealedExpiresOn }
    (openedOn, sealedExpiresOn) = (nil, nil)
  }

  /// Freezing does not bring back what has expired, nor cut a later date short.
  public mutating func freeze(on today: Day, keepsFrozen: Int?) {
    guard let keepsFrozen, expiresOn ?? today >= today, expiresOn ?? today < today.advanced(by: keepsFrozen) else {
      return
    }
    daysLeftFrozen = expiresOn.map(today.distance)
    expiresOn = today.advanced(by: keepsFrozen)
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
    let left = expiresOn.map(today.distance) ?? .max
    self = left < 0 ? .expired : left <= warningDays ? .expiring : .fresh
  }
}
