extension StringProtocol {
  /// At most `limit` Unicode scalars, which is how PostgreSQL and the API count characters. What
  /// was cut is followed by `ending`, within the limit.
  public func clipped(to limit: Int, ending: String = "") -> String {
    clipped(to: limit, ending: ending, measuring: \.unicodeScalars.count)
  }

  /// For a message to a service. Bytes of UTF-8 bound its UTF-16 units and characters as well.
  public func clipped(toBytes limit: Int, ending: String = "…") -> String {
    clipped(to: limit, ending: ending, measuring: \.utf8.count)
  }

  /// For a title, whose length is what a reader sees.
  public func clipped(toCharacters limit: Int, ending: String = "…") -> String {
    clipped(to: limit, ending: ending, measuring: \.count)
  }

  /// It cuts between characters, so that no letter loses its accent.
  private func clipped(to limit: Int, ending: String, measuring length: (String) -> Int) -> String {
    let whole = String(self)
    guard whole.utf8.count > limit, length(whole) > limit else { return whole }
    var room = limit - length(ending)
    guard room >= 0 else { return "" }
    let kept = whole.prefix { character in
      room -= length(String(character))
      return room >= 0
    }
    return kept + ending
  }
}
