import Markup
import Money
import ScraperContract

/// The amount in one of Amazon's price elements.
struct AmazonPrice {
  let element: Element
  let price: ShownPrice
  let text: String

  init?(_ element: Element, currencies: CurrencyContext) {
    // The copy for screen readers is in one piece. Where it is empty, it stands just before the element.
    let label = element.parent?.children.prefix(8).prefix { $0 != element }.last { $0.hasClass("aok-offscreen") }
    let copies = [element.first(class: "a-offscreen"), element.hasClass("priceToPay") ? label : nil, element]
    let mentions = copies.lazy.compactMap { copy in
      AmountScanner(copy?.text.prefix(300) ?? []).first { $0.mark != nil && $0.amount > .zero }
    }
    guard let mention = mentions.first else { return nil }
    let currency = currencies.currency(of: mention.mark)
    self.element = element
    price = ShownPrice(mention.amount(in: currency), currency)
    text = element.document.text[mention.range].plain
  }

  /// From the buy form's hidden fields, which have the amount unrounded.
  init?(field: Element, currency: Bytes?) {
    let offer = Offer(price: field["value"], currency: currency)
    guard let amount = offer.amount, let currency = offer.currency else { return nil }
    element = field
    price = ShownPrice(amount.rounded(decimals: currency.decimals), currency)
    text = offer.text.plain
  }

  var isStruck: Bool {
    element.lineage.prefix(3).contains {
      $0["data-a-strike"] != nil || $0.hasClass("a-text-strike") || $0.hasClass("basisPrice")
        || $0.classes.holds("basisprice")
    }
  }

  var isPerUnit: Bool {
    let (text, range) = (element.document.text, element.textRange)
    return element.lineage.prefix(3).contains { $0.classes.mentions("priceperunit") }
      || text[..<range.lowerBound].suffix(4).trimmed.last?.is("(") == true
      || !element.classes.mentions("pricetopay") && text[range.upperBound...].prefix(4).trimmed.begins("/")
  }

  var isSaving: Bool {
    element.lineage.prefix(3).contains { $0.id.mentions("_savings") || $0.classes.holds("SavingsString") }
  }

  var objection: String? { isStruck ? "a list price" : isPerUnit ? "a price per unit" : isSaving ? "a saving" : nil }
}
