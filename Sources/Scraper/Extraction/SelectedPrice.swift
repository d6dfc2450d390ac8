import Markup
import Money
import ScraperContract

/// The price in an element that a user's selector picked.
struct SelectedPrice {
  let element: Element
  let price: ShownPrice
  let text: String

  init?(in element: Element, currencies: CurrencyContext) {
    self.element = element
    let mentions = AmountScanner(element.text.prefix(2000)).prefix(20).filter { $0.amount > .zero }
    // A selector for the whole price box must keep working when a sale adds a struck-out price to
    // it.
    let standing = mentions.filter { mention in
      let innermost = element.document.element(at: mention.digits.lowerBound)
      let isStruckOut = innermost.lineage.prefix { $0 != element }.contains { part in
        [.del, .s, .strike].contains(part.tag) || part["data-a-strike"] != nil
      }
      return !isStruckOut
    }
    if let mention = PriceText.best(of: standing, in: element.text) {
      // The currency's sign may stand just outside the element.
      let start = max(0, mention.range.lowerBound - 12)
      let end = min(element.document.text.count, mention.range.upperBound + 12)
      let wider = AmountScanner(element.document.text[start..<end]).first {
        $0.digits == mention.digits
      }
      let currency = currencies.currency(of: mention.mark ?? wider?.mark)
      price = ShownPrice(
        currencies.amount(of: mention, in: element.document.text, currency: currency),
        currency
      )
      text = element.document.text[mention.range].plain
    } else if let value = element["content"] ?? element["value"] ?? element["data-price"],
      case let offer = Offer(price: value), let amount = offer.amount
    {
      price = ShownPrice(amount, currencies.currency(of: offer.mark))
      text = offer.text.plain
    } else {
      return nil
    }
  }
}
