extension Sequence {
  /// The first value that `find` gives. It is not asked about the elements after that.
  func firstResult<Value>(of find: (Element) -> Value?) -> Value? {
    for element in self {
      if let value = find(element) { return value }
    }
    return nil
  }

  /// Keeps the first of those that have the same key.
  func distinct(by key: (Element) -> some Hashable) -> [Element] {
    var seen = Set(prefix(0).map(key))
    return filter { seen.insert(key($0)).inserted }
  }

  /// Leaves out each nil.
  func compacted<Value>() -> [Value] where Element == Value? {
    compactMap { $0 }
  }
}

extension Sequence where Element: Hashable {
  /// How often each element occurs.
  var counts: [Element: Int] {
    reduce(into: [:]) { counts, element in counts[element, default: 0] += 1 }
  }
}

extension Optional {
  /// Takes the other value only if there is none yet.
  mutating func fillIn(_ other: @autoclosure () -> Wrapped?) {
    if self == nil { self = other() }
  }
}

extension OptionSet where Element == Self {
  /// Whether it has at least one of the options.
  func containsAny(_ options: Self) -> Bool { !isDisjoint(with: options) }
}
