import Markup

/// Finds the product's name on the page, from which the places of amounts and buttons are measured.
enum TitleFinder {
  private static let asides: [StaticString] = [
    "crumb", "logo", "popup", "modal", "related", "similar",
  ]

  /// The best match first, then its copies: pages often have one heading for phones and one for
  /// desktops.
  static func titles(in parts: PageParts, names: [WordSet]) -> [Element] {
    let named = parts.document.root.descendants.filter { element in
      (4...300).contains(element.textRange.count)
        && (element.classesHold("itle") || element.classesHold("ame") || element.id.holds("itle"))
    }
    let marked = parts.withMicrodata.lazy.filter { $0.attribute("itemprop", is: "name") }
    func rated(_ element: Element) -> (element: Element, score: Double)? {
      score(element, names: names).map { (element, $0) }
    }
    let likely = parts.headings.prefix(300) + marked.prefix(100) + named.prefix(300)
    var scored = likely.compactMap(rated)
    if !scored.contains(where: { $0.element.tag == .h1 || $0.score >= 0.8 }) {
      scored += plainLines(in: parts).compactMap(rated).filter { $0.score >= 0.6 }
    }
    guard let best = scored.max(by: { $0.score < $1.score }), best.score >= 0.3 else { return [] }
    let copies = scored.filter { element, score in
      guard score > best.score - 0.4, [.h1, .h2].contains(element.tag) else { return false }
      let isNested = element.contains(best.element) || best.element.contains(element)
      return !isNested && element.text.trimmed == best.element.text.trimmed
    }
    return [best.element] + copies.prefix(2).map(\.element)
  }

  /// Hand-made pages put the name in any element.
  private static func plainLines(in parts: PageParts) -> [Element] {
    let elements = parts.document.root.descendants.lazy.filter { element in
      guard element.descendants.isEmpty, (8...200).contains(element.textRange.count) else {
        return false
      }
      let isLink = element.tag == .a || element.parent?.tag == .a
      return !isLink && element.tag != .option
    }
    return Array(elements.prefix(400))
  }

  private static func score(_ element: Element, names: [WordSet]) -> Double? {
    guard (3...500).contains(element.textRange.count), element.tag != .title else { return nil }
    let words = WordSet(element.text)
    var score = names.map { $0.likeness(to: words) }.max() ?? 0
    guard score >= 0.4 || element.tag == .h1 else { return nil }
    if element.tag == .h1 { score += 0.4 }
    if element.tag == .h2 { score += 0.1 }
    if element["itemprop"] != nil { score += 0.1 }
    if NameHint.vocabulary.meaning(of: element.classes, splittingCase: true).contains(.title) {
      score += 0.1
    }
    if element.first(.a) != nil { score -= 0.15 }
    let isAside = element.isInside(levels: 12) { wrapper in
      if [.a, .nav, .footer].contains(wrapper.tag) { return true }
      return wrapper.textRange.count < 3000 && asides.contains(where: wrapper.classes.mentions)
    }
    if isAside { score -= 0.45 }
    if element.isInside(levels: 12, where: \.isHidden) { score -= 0.25 }
    return score
  }
}
