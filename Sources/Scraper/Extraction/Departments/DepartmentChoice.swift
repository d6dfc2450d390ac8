import Markup
import ScraperContract

extension Department {
  /// The subjects of a book or a film are named like the other departments, so these hold whatever
  /// follows them.
  private static let media: [Department] = [.books, .videoGames, .musicFilm]

  /// From the words of the category, the title and any other hints, in that order of trust. Nil
  /// when none is known.
  init?(of reading: Reading, hints: [Bytes]) {
    let isbnPrefixes = ["978", "979"]
    if let gtin = reading.gtin, gtin.count == 13, isbnPrefixes.contains(where: gtin.hasPrefix) {
      self = .books
      return
    }
    let trail = (reading.category ?? "").split(separator: " > ").map {
      DepartmentWords.departments(in: Bytes($0.utf8))
    }
    if let top = trail.first(where: { !$0.isEmpty }), top.count == 1, Self.media.contains(top[0]) {
      self = top[0]
      return
    }
    var votes: [Department: Double] = [:]
    func count(_ named: [Department], weight: Double) {
      for department in named { votes[department, default: 0] += weight / Double(named.count) }
    }
    // A narrower category knows better: `Electronics > Laptops`.
    for (depth, named) in trail.enumerated() { count(named, weight: 2 + 0.2 * Double(depth)) }
    count(DepartmentWords.departments(in: Bytes((reading.title ?? "").utf8)), weight: 1.5)
    for hint in hints { count(DepartmentWords.departments(in: hint.prefix(300)), weight: 0.7) }
    let named = DepartmentWords.narrowestFirst.filter { votes[$0] != nil }
    guard let best = named.max(by: { votes[$0, default: 0] < votes[$1, default: 0] }) else {
      return nil
    }
    self = best
  }
}
