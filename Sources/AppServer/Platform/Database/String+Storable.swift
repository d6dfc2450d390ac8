import Runtime

extension String {
  /// PostgreSQL's text cannot hold a NUL.
  public var withoutNUL: String {
    guard utf8.contains(0) else { return self }
    return String(unicodeScalars.filter { $0 != "\0" })
  }

  /// Text from outside, made fit to store: no NUL, and no longer than `limit`. Nil when nothing is
  /// left.
  public func storable(_ limit: Int) -> String? {
    let text = withoutNUL.clipped(to: limit)
    return text.isEmpty ? nil : text
  }
}
