/// What a user pasted or shared: a link, perhaps with a sentence round it.
struct SharedText {
  private static let quotes = Set("<>\"“”«»「」\u{200B}\u{200E}\u{200F}")

  private let words: [Substring]

  init(_ text: String) {
    // Splitting by characters is slow, and most texts are one bare link.
    if !text.isEmpty, text.utf8.allSatisfy(Self.cannotEndWord) {
      words = [text[...]]
    } else {
      words = text.split { character in character.isWhitespace || Self.quotes.contains(character) }
    }
  }

  /// One with a scheme counts before one without.
  func firstLink() throws(ShopLinkError) -> URLParts {
    for word in words {
      guard let start = Self.startOfScheme(in: word) else { continue }
      let isWholeWord = start == word.startIndex
      let text = isWholeWord ? bare(word) : Self.withoutPunctuation(word[start...])
      guard let link = URLParts(text) else {
        throw ShopLinkError("The link has no valid host name or port.")
      }
      return link
    }
    for word in words {
      if let link = link(withoutScheme: word) { return link }
    }
    throw ShopLinkError(
      """
      That is not a link to a web page. Paste the product's address, such as \
      https://shop.example/kettle.
      """
    )
  }

  private func link(withoutScheme word: Substring) -> URLParts? {
    let address = bare(word.drop(while: "(/".contains))
    guard let link = URLParts("https://" + address), !link.hasCredentials else { return nil }
    // In a sentence, a host alone is the shop's name and no link.
    guard words.count == 1 || link.path != "/" else { return nil }
    let labels = link.host.split(separator: ".")
    guard labels.count > 1, let ending = labels.last else { return nil }
    return ending.count >= 2 && ending.allSatisfy(\.isLetter) ? link : nil
  }

  /// Alone, a link may well end in a full stop or a bracket of its own.
  private func bare(_ word: Substring) -> String {
    words.count == 1 ? String(word) : Self.withoutPunctuation(word)
  }

  private static func cannotEndWord(_ byte: UInt8) -> Bool {
    let afterSpaceAndQuote = UInt8(ascii: "#")...UInt8(ascii: "~")
    let isBracket = byte == UInt8(ascii: "<") || byte == UInt8(ascii: ">")
    return afterSpaceAndQuote.contains(byte) && !isBracket
  }

  /// After a slash, a scheme is part of another link.
  private static func startOfScheme(in word: Substring) -> Substring.Index? {
    word.prefix { $0 != "/" }.indices.first { index in
      guard "hH".contains(word[index]) else { return false }
      let opening = word[index...].prefix("https://".count).lowercased()
      return opening.hasPrefix("http://") || opening.hasPrefix("https://")
    }
  }

  /// Drops what belongs to the sentence round a link.
  private static func withoutPunctuation(_ word: Substring) -> String {
    var link = word
    while let last = link.last {
      let closesOuterBracket = last == ")" && !link.contains("(")
      guard ".,;:!?'。".contains(last) || closesOuterBracket else { break }
      link.removeLast()
    }
    return String(link)
  }
}
