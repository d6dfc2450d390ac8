import Markup
import Money
import ScraperContract

/// The amount in one of Amazon's price elements.
struct AmazonPrice {
  let element: Element
  let price: ShownPrice
  let text: String
  /// Where the amount stands in the page's text. An `a-price` has it twice.
  private let range: Range<Int>

  init?(_ element: Element, currencies: CurrencyContext) {
    // Older Indian pages draw the rupee sign with a style sheet.
    let drawn = element.first(class: "currencyINR") == nil ? nil : Currency("INR")
    let mention = Self.copies(of: element).firstResult { copy in
      AmountScanner(copy.text.prefix(300)).first { number in
        let hasCurrency = number.mark != nil || drawn != nil
        return hasCurrency && number.amount > .zero
      }
    }
    guard let mention else { return nil }
    let currency = currencies.currency(of: mention.mark) ?? drawn
    self.element = element
    range = element.hasClass("a-price") ? element.textRange : mention.range
    price = ShownPrice(mention.amount(in: currency), currency)
    text = element.document.text[mention.range].plain
  }

  /// From the buy form's hidden fields, which have the amount unrounded.
  init?(field: Element, currency: Bytes?) {
    let offer = Offer(price: field["value"], currency: currency)
    guard let amount = offer.amount, let currency = offer.currency else { return nil }
    element = field
    range = field.textRange
    price = ShownPrice(amount.rounded(decimals: currency.decimals), currency)
    text = offer.text.plain
  }

  /// The copy for screen readers comes first, because it is in one piece. Where it is empty, it
  /// stands just before the element.
  private static func copies(of element: Element) -> [Element] {
    var label: Element?
    if element.hasClass("priceToPay"), let parent = element.parent {
      let earlierSiblings = parent.children.prefix(8).prefix { $0 != element }
      label = earlierSiblings.last { $0.hasClass("aok-offscreen") }
    }
    return [element.first(class: "a-offscreen"), label, element].compacted()
  }

  var isStruck: Bool {
    element.isInside(levels: 3) { wrapper in
      wrapper.isStruckByAmazon || wrapper.hasClass("basisPrice")
        || wrapper.classesHold("basisprice")
    }
  }

  var isPerUnit: Bool {
    if element.isInside(levels: 3, where: { $0.classes.mentions("priceperunit") }) { return true }
    if textBefore.suffix(4).trimmed.ends(with: "(") { return true }
    return !element.isPriceToPay && textAfter.prefix(4).trimmed.begins("/")
  }

  private var textBefore: Bytes { element.document.text[..<range.lowerBound] }
  private var textAfter: Bytes { element.document.text[range.upperBound...] }

  var isSaving: Bool {
    element.isInside(levels: 3) { wrapper in
      wrapper.id.mentions("_savings") || wrapper.classesHold("SavingsString")
    }
  }

  /// The innermost element round the amount.
  var holder: Element {
    element.hasClass("a-price") ? element : element.document.element(at: range.upperBound - 1)
  }

  /// What it is, when it is not a price to pay.
  var objection: PriceCandidate.Kind? {
    if isPerUnit { return .perUnit }
    if isStruck { return .listPrice }
    return isSaving ? .saving : leadingRoles.union(trailingRoles).kind
  }

  /// Amazon uses some markup for the price alone, so no words before it count.
  private var isSurelyThePrice: Bool {
    if element.hasClass("a-price"), !element.hasClass("a-text-price") { return true }
    return element.isPriceToPay || element.id.begins("priceblock")
      || element.hasClass("header-price")
  }

  private var leadingRoles: Role {
    if isSurelyThePrice { return [] }
    let before = textBefore.suffix(60)
    let words = before.trimmed
    if words.ends(with: "+") { return .extra }
    // A label on the line above is this amount's only when it ends in a colon.
    let isOnLineAbove = before[words.endIndex...].contains(.lineFeed)
    if isOnLineAbove, !words.ends(with: ":") { return [] }
    var label = words
    let border = words.lastIndex { byte in byte == .lineFeed || byte.isDigit || byte.is("%") }
    if let border { label = words[(border + 1)...] }
    // In the buy box, "normal price" heads the offer for those who are no members.
    let isInBuyBox = element.isInside(levels: 8) { $0.hasID("corePrice_feature_div") }
    let possible: Role = isInBuyBox ? [.saving, .shipping] : [.former, .saving, .shipping]
    return Labels.before.meaning(of: label).intersection(possible)
  }

  private var trailingRoles: Role {
    let words = textAfter.prefix(16).firstLine.prefix { byte in !byte.isDigit && !byte.is("(") }
    let possible: Role = element.isPriceToPay ? .instalment : [.perUnit, .instalment, .beforeTax]
    return Labels.after.meaning(of: words).intersection(possible)
  }
}

extension Element {
  var isStruckByAmazon: Bool { self["data-a-strike"] != nil || hasClass("a-text-strike") }
}
