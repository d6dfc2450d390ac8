/// The words with which a bank opens its texts, in any language. They show by going on with
/// different payees.
struct Boilerplate {
  private static let longest = 10

  private var openings: Set<[String]> = []

  init(of texts: [String]) {
    var following: [[String]: [String: Int]] = [:]
    for (text, copies) in Dictionary(grouping: texts, by: \.self) {
      let words = Merchant.words(in: text)
      for length in words.indices.dropFirst().prefix(Self.longest) {
        following[Array(words[..<length]), default: [:]][words[length], default: 0] += copies.count
      }
    }
    for (opening, next) in following {
      // One payee's name goes on with a new reference each time, or with a few branches or
      // products.
      let regulars = next.values.count { $0 > 1 }
      let isWidespread = next.values.reduce(0, +) * 4 >= texts.count
      let isLong = opening.count >= 3
      let isBoilerplate = isLong ? regulars >= 2 : regulars >= 3 && isWidespread
      if isBoilerplate { openings.insert(opening) }
    }
  }

  func removed(from words: [String]) -> [String] {
    let length = words.indices.prefix(Self.longest + 1).first {
      openings.contains(Array(words[..<$0]))
    }
    return Array(words.dropFirst(length ?? 0))
  }
}
