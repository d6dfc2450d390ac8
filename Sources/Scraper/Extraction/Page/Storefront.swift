import Markup

/// The buy buttons and the stock notices that belong to the product.
struct Storefront {
  private static let reach = 6000

  private(set) var buyButtons: [Element] = []
  /// A button that a visitor could press now.
  private(set) var canBuy = false
  /// A button says "sold out" where the buy button would be.
  private(set) var hasSoldOutButton = false
  private let layout: Layout

  init(parts: PageParts, layout: Layout) {
    self.layout = layout
    let near = parts.controls.lazy.filter { layout.distanceFromTitle($0.textRange) ?? 0 < Self.reach }
    for control in near.prefix(3000) where control.textRange.count < 80 {
      let label = control.tag == .input ? control["value"] ?? control["alt"] ?? [] : control.text
      if control.tag == .input, !["submit", "button", "image"].contains(where: (control["type"] ?? []).is) { continue }
      let phrase = Phrase.vocabulary.meaning(of: label.prefix(80))
      let isNamedBuy = (control.tag != .a || control.classes.count > 5) && layout.hint(of: control).contains(.buy)
      guard isNamedBuy || !phrase.isDisjoint(with: [.buy, .soldOut]), case let place = layout.place(of: control),
        place.isDisjoint(with: [.otherProduct, .showcase, .furniture, .overlay])
      else { continue }
      if phrase.contains(.soldOut), !phrase.contains(.buy) {
        let isMain = isNamedBuy || control["name"]?.is("add") == true || control["type"]?.is("submit") == true
        if isMain, !place.contains(.hidden), !canBuy { hasSoldOutButton = true }
        guard isMain else { continue }
      } else if !place.contains(.hidden), control["disabled"] == nil, !control.classes.mentions("disabled") {
        canBuy = true
      }
      if buyButtons.count < 4 { buyButtons.append(control) }
    }
  }

  func distanceFromButton(_ range: Range<Int>) -> Int? {
    buyButtons.map { button in
      let start = button.textRange.lowerBound
      return start >= range.lowerBound ? max(0, start - range.upperBound) : 3 * (range.lowerBound - start)
    }.min()
  }

  /// Whether a short visible line near the title or the price says that the product cannot be had.
  func saysSoldOut(near price: Range<Int>?) -> Bool {
    let text = layout.document.text
    let anchors = [layout.titles.first?.textRange, price].compactMap { $0 }
    let lines = anchors.flatMap {
      text[max(0, $0.lowerBound - 200)..<min(text.count, $0.upperBound + 700)].split(separator: 10)
    }
    var saysSoldOut = false
    for line in lines where line.count < 140 {
      let phrase = Phrase.vocabulary.meaning(of: line)
      guard !phrase.isDisjoint(with: [.soldOut, .inStock]), !phrase.contains(.qualified) else { continue }
      for piece in line.split(separator: .seam) {
        let phrase = Phrase.vocabulary.meaning(of: piece)
        let element = layout.document.element(at: piece.startIndex)
        guard !phrase.isDisjoint(with: [.soldOut, .inStock]), layout.place(of: element).subtracting(.prose).isEmpty
        else { continue }
        guard phrase.contains(.soldOut) else { return false }
        saysSoldOut = true
      }
    }
    return saysSoldOut
  }
}
