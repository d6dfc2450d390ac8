import Markup
import Money

/// Collects the amounts in a page's text.
struct VisibleAmounts {
  private static let maximumCount = 600

  let layout: Layout
  let currencies: CurrencyContext
  /// The currency that the page's data declares, for numbers that stand without a mark.
  let declared: Currency?
  /// The amounts in the page's data, which tell how to read `2.475`.
  let stated: Set<Amount>

  var text: [UInt8] { layout.document.text }

  func all() -> [VisibleAmount] {
    let numbers = AmountScanner(searchedText, joins: joins).lazy.filter { $0.amount > .zero }
    let found = numbers.compactMap(amount)
    var amounts: [VisibleAmount] = []
    for amount in found {
      amounts.append(amount)
      if amounts.count == Self.maximumCount { break }
    }
    // Most amounts are on other products' cards, where no name or label could make them win.
    for index in amounts.indices where !amounts[index].isOnDistantCard {
      readNames(of: index, in: &amounts)
      readLabels(of: index, in: &amounts)
    }
    return amounts
  }

  private var searchedText: Bytes {
    // Menus before the title can hold more amounts than the limit.
    let firstTitle = layout.titles.map(\.textRange.lowerBound).min() ?? 0
    let start = max(0, firstTitle - 6000)
    var end = text.count
    // The last amount may lack its cents, or the sale price that followed it.
    if isCutOff { end = text.dropLast(20).lastIndex(of: .lineFeed) ?? 0 }
    let window = text[min(start, end)..<end].prefix(300_000)
    return start == 0 ? window : window.drop { $0 != .lineFeed }
  }

  private var isCutOff: Bool {
    let source = layout.document.source[...]
    if source.suffix(2000).mentions("</html") { return false }
    return source.holds("<body") && !source.holds("</body")
  }

  private func standsAlone(_ number: NumberInText) -> Bool {
    let before = text[...][at: number.range.lowerBound - 1]
    let after = text[...][at: number.range.upperBound]
    let fillsItsElement = before.isControl && (after.isControl || ",.*".utf8.contains(after))
    if fillsItsElement { return true }
    return number.hasDecimals && before.isBlank && (after.isBlank || after.is("*"))
  }

  private func amount(_ mention: NumberInText) -> VisibleAmount? {
    var mention = mention
    if let mark = mention.mark, !currencies.expects(mark) {
      mention.mark = nil
      mention.range = mention.digits
    }
    // Without a mark, only a number that stands by itself in an element named as a price will do.
    guard mention.mark != nil || standsAlone(mention) else { return nil }
    let element = holder(of: mention.digits.lowerBound, mention.digits.upperBound - 1)
    if mention.mark == nil {
      let isNamed = element.isInside(levels: 3) { wrapper in
        let isTight = wrapper.textRange.count < mention.range.count + 24
        return isTight && layout.hint(of: wrapper).contains(.price)
      }
      guard isNamed else { return nil }
    }
    let currency = currencies.currency(of: mention.mark)
    var amount = currencies.amount(of: mention, in: text, currency: currency ?? declared)
    if let decimal = mention.withThreeDecimals,
      stated.contains(decimal) != stated.contains(mention.amount)
    {
      // Data that is written for people repeats the ambiguity, so it cannot make thousands of pesos
      // small.
      if stated.contains(mention.amount) {
        amount = mention.amount
      } else if ["GBP", "USD"].contains(currency?.code) {
        amount = decimal
      }
    }
    let place = layout.place(of: element)
    return VisibleAmount(
      mention: mention,
      amount: amount,
      currency: currency,
      element: element,
      place: place,
      isOnDistantCard: place.contains(.otherProduct)
        && !layout.isNearTitle(mention.range, within: 900)
    )
  }

  private func holder(of first: Int, _ last: Int) -> Element {
    layout.document.element(at: first).commonAncestor(with: layout.document.element(at: last))
  }

  private func joins(_ first: Int, _ last: Int) -> Bool {
    let whole = layout.document.element(at: first)
    let part = layout.document.element(at: last)
    if whole == part || part.tag == .sup || layout.hint(of: part).contains(.cents) { return true }
    let holder = whole.commonAncestor(with: part)
    // A price in an element of its own does not continue a number that stands before it.
    let isOwnPrice = isNamedPrice(part) && !isNamedPrice(whole) && !isNamedPrice(holder)
    if isOwnPrice, whole.text.count(where: \.isLetter) > 3 { return false }

    let holdsLittleElse = holder.textRange.count <= last - first + 16
    guard holdsLittleElse, part.textRange.count <= 10 else { return false }
    let isOnTwoLines = text[first..<last].contains(.lineFeed)
    if isOnTwoLines, !isNamedPrice(holder) { return false }
    return isNamedFormer(whole) == isNamedFormer(part)
  }

  private func isNamedPrice(_ element: Element) -> Bool {
    layout.hint(of: element).contains(.price)
  }

  private func isNamedFormer(_ element: Element) -> Bool {
    layout.hint(of: element).containsAny([.struck, .former])
  }
}
