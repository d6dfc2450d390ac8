/// An optional property may have no column, so a misspelt column would pass for nil. It gives
/// itself away as one that nothing reads, and whose name is nearly that of a property.
final class SpellingCheck {
  private var asked: Set<String> = []

  /// The tests run every statement, and a release need not pay for it.
  static func inDebugBuilds() -> SpellingCheck? {
    #if DEBUG
      SpellingCheck()
    #else
      nil
    #endif
  }

  func note(_ property: String) {
    asked.insert(property)
  }

  func compare(with columns: [String: Int]) throws {
    let read = Set(asked.compactMap { columns[$0] })
    let missing = asked.filter { columns[$0] == nil }
    for (column, position) in columns where !read.contains(position) {
      guard let property = missing.first(where: { $0.difference(from: column).count <= 2 }) else {
        continue
      }
      throw DatabaseError(
        "Nothing reads the column \(column), and \(property) has none. Is one of them misspelt?"
      )
    }
  }
}
