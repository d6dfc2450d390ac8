import Markup
import ShopLink

/// Answers questions about the page's structure, and remembers the answers.
final class Layout {
  let document: HTMLDocument
  let titles: [Element]
  private let path: Bytes
  private let struckClasses: Set<Bytes>
  /// The first class names round the title. On some shops the whole page is a `product-card`.
  private let ownBlocks: Set<Bytes>
  private var hints: [NameHint?]
  /// Many elements have the same classes.
  private var recentClasses = [(classes: Bytes, hint: NameHint)](repeating: ([], []), count: 128)
  private var places: [PageRegion?]

  init(parts: PageParts, names: [WordSet], address: URLParts) {
    document = parts.document
    titles = TitleFinder.titles(in: parts, names: names)
    path = Bytes(address.path.utf8)
    struckClasses = Self.struckClasses(in: parts.styles)
    let roundTitles = titles.flatMap { $0.lineage.prefix(8) }
    ownBlocks = Set(roundTitles.map(\.blockName).filter { !$0.isEmpty })
    hints = Array(repeating: nil, count: document.elementCount)
    places = Array(repeating: nil, count: document.elementCount)
  }

  func hint(of element: Element) -> NameHint {
    if let known = hints[element.index] { return known }

    var hint = hint(ofClasses: element.classes.prefix(400))
    hint.formUnion(Self.hint(ofName: element.id))
    if let testName = element.testName { hint.formUnion(Self.hint(ofName: testName)) }
    if let property = element["itemprop"] { hint.formUnion(Self.hint(ofName: property)) }
    if element.isStruckByMarkup { hint.insert(.struck) }
    if element.tag == .ins { hint.insert(.current) }
    hints[element.index] = hint
    return hint
  }

  private static func hint(ofName name: Bytes) -> NameHint {
    NameHint.vocabulary.meaning(of: name.prefix(400), splittingCase: true)
  }

  private func hint(ofClasses given: Bytes) -> NameHint {
    guard let last = given.last else { return [] }
    let middle = given[given.startIndex + given.count / 2]
    let quickHash = given.count * 31 + Int(last) * 7 + Int(middle)
    let slot = quickHash % recentClasses.count
    if recentClasses[slot].classes == given { return recentClasses[slot].hint }
    var classes = given
    // Utility classes such as `hover:line-through` hold only under a condition.
    if classes.find(byte: UInt8(ascii: ":")) != nil {
      let unconditional = classes.split(whereSeparator: \.isBlank).filter { !$0.holds(":") }
      classes = Bytes(unconditional.joined(separator: [.space]))
    }
    var hint = Self.hint(ofName: classes)
    if !struckClasses.isEmpty,
      classes.split(whereSeparator: \.isBlank).contains(where: struckClasses.contains)
    {
      hint.insert(.struck)
    }
    recentClasses[slot] = (given, hint)
    return hint
  }

  /// What the element and its ancestors are. Those that also hold the title are the whole page,
  /// whatever their names.
  func place(of element: Element) -> PageRegion {
    if let known = places[element.index] { return known }
    let unknown = element.lineage.prefix { self.places[$0.index] == nil }
    var place: PageRegion = []
    if let parent = unknown.last?.parent, let known = places[parent.index] { place = known }
    for ancestor in unknown.reversed() {
      if !isWholePage(ancestor) { place.formUnion(ownPlace(of: ancestor)) }
      places[ancestor.index] = place
    }
    return place
  }

  private func isWholePage(_ element: Element) -> Bool {
    guard titles.isEmpty else { return holdsTitle(element) }
    return element.textRange.count * 2 > document.text.count || element.tag == .head
  }

  /// Where the title starts in the text, or the start of a page without one.
  var titleStart: Int { titles.first?.textRange.lowerBound ?? 0 }

  func holdsTitle(_ element: Element) -> Bool { titles.contains(where: element.contains) }

  /// False on a page without a title.
  func isNearTitle(_ range: Range<Int>, within reach: Int) -> Bool {
    guard let distance = distanceFromTitle(range) else { return false }
    return distance <= reach
  }

  /// Also false on a page without a title.
  func isFarFromTitle(_ range: Range<Int>, beyond reach: Int) -> Bool {
    guard let distance = distanceFromTitle(range) else { return false }
    return distance > reach
  }

  /// How much text lies between a range and the title. What stands before the title counts as
  /// further off.
  func distanceFromTitle(_ range: Range<Int>) -> Int? {
    let distances = titles.lazy.map(\.textRange).map { title in
      let isBefore = range.upperBound <= title.lowerBound
      if isBefore { return 60 + 4 * (title.lowerBound - range.upperBound) }
      return max(0, range.lowerBound - title.upperBound)
    }
    return distances.min()
  }

  private func ownPlace(of element: Element) -> PageRegion {
    let hint = hint(of: element)
    var place: PageRegion = element.isHidden ? .hidden : []
    if hint.contains(.otherProducts), !hint.contains(.price), !isPartOfOwnBlock(element) {
      place.insert(.showcase)
    }
    if isFurniture(element, hint: hint) { place.insert(.furniture) }
    if hint.contains(.overlay) || element.tag == .dialog { place.insert(.overlay) }
    if hint.contains(.cart) { place.insert(.cart) }
    if hint.contains(.prose) { place.insert(.prose) }
    let isNamedChoice = hint.contains(.choice) && element.textRange.count < 400
    if isNamedChoice || [.select, .option, .label].contains(element.tag) { place.insert(.choice) }
    let isLongLink = element.textRange.count > 30 && leadsAway(element)
    if isLongLink || isCard(element) { place.insert(.otherProduct) }
    if isHeadedAsOthers(element) { place.formUnion([.otherProduct, .headedAsOthers]) }
    return place
  }

  /// A menu, a footer or the site's header.
  private func isFurniture(_ element: Element, hint: NameHint) -> Bool {
    if element.tag == .nav || element.tag == .footer { return true }
    let isNamedPrice = hint.contains(.price)
    if hint.contains(.furniture), !isNamedPrice { return true }
    let isNamedHeader = hint.contains(.header) && !isNamedPrice
    if titles.isEmpty { return isNamedHeader }
    guard element.tag == .header || isNamedHeader else { return false }
    // A header above the title is the site's; one below it is the product's own.
    return titles.contains { $0.index > element.index }
  }

  private func isPartOfOwnBlock(_ element: Element) -> Bool {
    guard ownBlocks.contains(element.blockName) else { return false }
    guard let rest = element.classes.after("__") else { return false }
    let partName = rest.prefix { !$0.isBlank }
    return !NameHint.vocabulary.meaning(of: partName, splittingCase: true).contains(.otherProducts)
  }

  /// One of several alike boxes, each with a picture or a name, and a link to another page.
  private func isCard(_ element: Element) -> Bool {
    guard isTeaser(element), let parent = element.parent else { return false }
    let size = element.descendants.count
    let alike = parent.children.prefix(40).lazy.filter { sibling in
      guard sibling != element, sibling.tag == element.tag else { return false }
      guard sibling.classes.prefix(12) == element.classes.prefix(12) else { return false }
      return (size / 2...size * 2).contains(sibling.descendants.count)
    }
    return alike.prefix(4).contains(where: isTeaser)
  }

  private func isTeaser(_ box: Element) -> Bool {
    let isSmall = (12...900).contains(box.textRange.count) && box.descendants.count < 300
    guard isSmall, box.text.hasDigit else { return false }
    guard leadsAway(box) || box.descendants.contains(where: leadsAway) else { return false }
    let hasPictureOrHeading = box.descendants.contains { element in
      element.tag == .img || element.tag == .h2 || element.tag == .h3
    }
    return hasPictureOrHeading || opensWithAName(box)
  }

  private func opensWithAName(_ box: Element) -> Bool {
    guard box.tag == .li, let first = box.descendants.first else { return false }
    return leadsAway(first) && first.textRange.count >= 12
  }

  private func isHeadedAsOthers(_ element: Element) -> Bool {
    let range = element.textRange
    if range.count > 30, let own = heading(at: range.lowerBound + 2), namesOthers(own) {
      return true
    }
    // The heading can also stand before its list, as a sibling.
    guard range.count > 15, let above = heading(at: range.lowerBound - 1) else { return false }
    return above.nextSibling == element && namesOthers(above) && picturesOtherPage(element)
  }

  private func heading(at offset: Int) -> Element? {
    document.element(at: offset).lineage.prefix(3).first { element in
      element.tag == .h2 || element.tag == .h3 || element.tag == .h4
    }
  }

  private func namesOthers(_ heading: Element) -> Bool {
    guard heading.textRange.count < 80, !holdsTitle(heading) else { return false }
    return Phrase.vocabulary.meaning(of: heading.text).contains(.otherProducts)
  }

  /// Whether the box has a picture that links to another page.
  func picturesOtherPage(_ box: Element, before end: Element? = nil) -> Bool {
    box.descendants.prefix(200).contains { link in
      if let end, link.index >= end.index { return false }
      return leadsAway(link) && link.first(.img) != nil
    }
  }

  func leadsAway(_ element: Element) -> Bool {
    guard element.tag == .a, let href = element["href"] else { return false }
    let target = href.prefix { !$0.is("#") }
    let page = target.prefix { !$0.is("?") }
    if page.isEmpty || target.begins("javascript") { return false }
    let hasQuery = page.count < target.count
    if !hasQuery, page.suffix(path.count) == path { return false }
    guard let handler = element["onclick"] else { return true }
    return !handler.holds("return false")
  }

  /// Generated class names say nothing, but the page's own style sheet tells which of them strike
  /// text out.
  private static func struckClasses(in styles: [Element]) -> Set<Bytes> {
    var names: Set<Bytes> = []
    for style in styles {
      var rest = style.body
      while names.count < 100, let found = rest.find("line-through") {
        let before = rest[..<found].suffix(1000)
        rest = rest[(found + 1)...]
        let classSelectors = selectors(ofLastRuleIn: before).filter { $0.begins(".") }
        names.formUnion(classSelectors.map { $0.dropFirst() })
      }
    }
    return names
  }

  private static func selectors(ofLastRuleIn css: Bytes) -> [Bytes] {
    guard let brace = css.lastIndex(of: UInt8(ascii: "{")) else { return [] }
    var list = css[..<brace]
    // The rule starts after the one before it, or after a comment.
    if let end = list.lastIndex(where: "}/".utf8.contains) { list = list[(end + 1)...] }
    return list.split(separator: UInt8(ascii: ",")).map(\.trimmed)
  }
}

extension Element {
  /// The name by which the shop's own tests find it, which is seldom a generated one.
  fileprivate var testName: Bytes? {
    self["data-testid"] ?? self["data-test"] ?? self["data-test-id"] ?? self["data-hook"]
  }

  fileprivate var isStruckByMarkup: Bool {
    tag == .del || tag == .s || tag == .strike || attribute("style", mentions: "line-through")
  }

  /// `card` for `card__price`.
  fileprivate var blockName: Bytes {
    let first = classes.prefix(60).prefix { !$0.isBlank }
    guard let separator = first.find("__") else { return first }
    return first[..<separator]
  }
}
