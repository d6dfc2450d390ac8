import Markup

/// The buy buttons and the stock notices that belong to the product.
struct Storefront {
  private static let reach = 6000

  private(set) var buyButtons: [Element] = []
  /// Those that a visitor could press now.
  private var liveButtons: [Element] = []
  /// A button says "sold out" where the buy button would be.
  private(set) var hasSoldOutButton = false
  /// The page offers to say when the product is back.
  private(set) var hasNotifyButton = false
  private(set) var hasQuantityField = false
  private let layout: Layout

  init(parts: PageParts, layout: Layout) {
    self.layout = layout
    let near = parts.controls.lazy.filter { control in
      !layout.isFarFromTitle(control.textRange, beyond: Self.reach)
    }
    for control in near.prefix(3000) where control.textRange.count < 80 {
      if control.isQuantityField, layout.place(of: control).isOwn { hasQuantityField = true }
      if control.canBePressed { note(button: control) }
    }
  }

  private mutating func note(button: Element) {
    let label = button.label
    let phrase = Phrase.vocabulary.meaning(of: label.prefix(80))
    if phrase.contains(.notify), isAboutStock(button) { hasNotifyButton = true }
    // A link such as "Buy a gift card" is no button.
    let isBareLink = button.tag == .a && button.classes.isEmpty
    if isBareLink, label.count(where: { $0 == .space }) > 2 { return }
    guard isNamedBuy(button) || phrase.containsAny([.buy, .soldOut]) else { return }
    let place = layout.place(of: button)
    if place.containsAny([.otherProduct, .showcase, .furniture, .overlay]) { return }

    let isVisible = !place.contains(.hidden)
    if phrase.contains(.soldOut), !phrase.contains(.buy) {
      guard standsForBuyButton(button, at: place) else { return }
      if isVisible, liveButtons.isEmpty { hasSoldOutButton = true }
    } else if isVisible, !button.isDisabled, !button.classes.mentions("disabled") {
      liveButtons.append(button)
    }
    if buyButtons.count < 4 { buyButtons.append(button) }
  }

  /// Of a "notify me" button, which could also be for a lower price or a newsletter.
  private func isAboutStock(_ button: Element) -> Bool {
    guard layout.isNearTitle(button.textRange, within: 700) else { return false }
    return !button.label.mentions("price") && layout.place(of: button).isEmpty
  }

  private func isNamedBuy(_ button: Element) -> Bool {
    let isStyled = button.tag != .a || button.classes.count > 5
    return isStyled && layout.hint(of: button).contains(.buy)
  }

  /// Of a button that says "sold out", which could also be that of one size.
  private func standsForBuyButton(_ button: Element, at place: PageRegion) -> Bool {
    if isNamedBuy(button) { return true }
    if button.attribute("name", is: "add") || button.attribute("type", is: "submit") { return true }
    guard button.tag == .button, button.isDisabled else { return false }
    return !place.contains(.choice) && !button.label.hasDigit
  }

  /// A price stands before its button, so what comes after one counts as further off.
  func distanceFromButton(_ range: Range<Int>) -> Int? {
    let distances = buyButtons.lazy.map(\.textRange.lowerBound).map { button in
      if button < range.lowerBound { return 3 * (range.lowerBound - button) }
      return max(0, button - range.upperBound)
    }
    return distances.min()
  }

  func canBuy(near price: Range<Int>?) -> Bool {
    guard let price else { return !liveButtons.isEmpty }
    return liveButtons.contains {
      (-600...3000).contains($0.textRange.lowerBound - price.lowerBound)
    }
  }

  /// Whether a line just under the title says that the price is not published.
  var withholdsPrice: Bool { notice(.onRequest, before: .max) != nil }

  /// Whether the page says that the product is gone, and then pictures another one at that amount.
  func isReplacement(_ amount: VisibleAmount) -> Bool {
    guard let notice = notice(.soldOut, before: amount.range.lowerBound) else { return false }
    let wrappers = amount.element.lineage.prefix(5)
    let belowNotice = wrappers.prefix { $0.textRange.lowerBound >= notice.endIndex }
    guard let box = belowNotice.last else { return false }
    return layout.picturesOtherPage(box, before: amount.element)
  }

  /// Whether the line under the heading says that the product is gone.
  var opensAsSoldOut: Bool {
    guard let title = layout.titles.first, title.tag == .h1 else { return false }
    return notice(.soldOut, before: title.textRange.upperBound + 80) != nil
  }

  private func notice(_ kind: Phrase, before end: Int) -> Bytes? {
    guard let start = layout.titles.first?.textRange.upperBound, start < end else { return nil }
    let underTitle = layout.document.text[start...].prefix(min(400, end - start))
    return underTitle.lines.first { line in
      guard line.count < 140 else { return false }
      let phrase = Phrase.vocabulary.meaning(of: line)
      return phrase.contains(kind) && !phrase.contains(.qualified)
        && layout.place(of: layout.document.element(at: line.startIndex)).isEmpty
    }
  }

  struct StockNotice {
    let phrase: Phrase
    let start: Int
    /// It reads like `Availability: out of stock`.
    let isLabelled: Bool
    /// Its element is named for the stock status.
    let isNamed: Bool
    /// It stands on a size, a colour or a link to one.
    let isOfOption: Bool
  }

  /// The short visible lines near the title or the price that speak of stock or of delivery times.
  func stockNotices(near price: Range<Int>?) -> [StockNotice] {
    let text = layout.document.text
    let anchors = [price, layout.titles.first?.textRange].compacted()
    let lines = anchors.flatMap { anchor in
      let start = max(0, anchor.lowerBound - 230)
      let end = min(text.count, anchor.upperBound + 700)
      return text[start..<end].lines
    }
    return lines.filter { $0.count < 140 }.flatMap(notices)
  }

  private func notices(on line: Bytes) -> [StockNotice] {
    let telling: Phrase = [.soldOut, .inStock, .dispatch]
    let whole = Phrase.vocabulary.meaning(of: line)
    guard whole.containsAny(telling) else { return [] }
    if whole.contains(.qualified), !whole.contains(.dispatch) { return [] }
    let pieces = line.split(separator: .seam).filter { piece in
      Phrase.vocabulary.meaning(of: piece).containsAny(telling)
    }
    return (pieces.isEmpty ? [line] : pieces).compactMap { piece in
      let element = layout.document.element(at: piece.startIndex)
      let place = layout.place(of: element)
      guard place.isOwn else { return nil }
      return StockNotice(
        phrase: whole.contains(.qualified) ? .dispatch : Phrase.vocabulary.meaning(of: piece),
        start: piece.startIndex,
        isLabelled: line.dropLast(3).has(":"),
        isNamed: element.isInside(levels: 3) { layout.hint(of: $0).contains(.stock) },
        isOfOption: place.contains(.choice)
          || element.isInside(levels: 6, where: layout.leadsAway)
      )
    }
  }
}

extension Element {
  fileprivate var isDisabled: Bool { self["disabled"] != nil }

  fileprivate var isQuantityField: Bool {
    guard tag == .input else { return false }
    return attribute("name", mentions: "qty") || attribute("name", mentions: "quantit")
  }

  fileprivate var canBePressed: Bool {
    guard tag == .input else { return true }
    return ["submit", "button", "image"].contains { type in attribute("type", is: type) }
  }

  /// What a control says. One that is only a picture says it to screen readers.
  fileprivate var label: Bytes {
    if tag == .input { return self["value"] ?? self["alt"] ?? [] }
    return textRange.count > 2 ? text : self["aria-label"] ?? self["title"] ?? []
  }
}
