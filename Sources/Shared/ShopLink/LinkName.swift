/// Makes a title from the words in a link's path.
enum LinkName {
  private static let fileEndings: Set<Substring> = ["html", "htm", "php", "aspx", "jsp"]
  private static let genericWords: Set<Substring> = [
    "product", "products", "item", "offer", "listing", "exec", "obidos",
  ]

  static func of(_ link: URLParts, asin: String?) -> String {
    var segments = link.segments.filter { !$0.contains("=") }
    if let asin { segments.removeAll { $0.contains(asin) } }
    let phrases = segments.map(words).filter { $0.contains(where: isTelling) }
    if let words = phrases.last(where: { $0.count > 1 }) ?? phrases.last {
      let phrase = words.joined(separator: " ").prefix(120)
      return phrase.prefix(1).uppercased() + phrase.dropFirst()
    }
    if let asin { return "Amazon product \(asin)" }
    return link.path == "/" ? link.host : link.host + link.path.prefix(80)
  }

  private static func words(in segment: String) -> [Substring] {
    segment.percentDecoded.split(whereSeparator: partsWords).filter { word in
      let isItemNumber = word.count > 4 && word.allSatisfy(\.isNumber)
      return !isItemNumber && !fileEndings.contains(word)
    }
  }

  private static func partsWords(_ character: Character) -> Bool {
    let isControl = character.unicodeScalars.contains { $0 < " " }
    return isControl || "-_+ .".contains(character)
  }

  private static func isTelling(_ word: Substring) -> Bool {
    word.count > 3 && word.allSatisfy(\.isLetter) && !genericWords.contains(word)
  }
}
