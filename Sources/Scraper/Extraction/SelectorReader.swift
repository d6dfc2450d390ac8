import Markup
import ScraperContract
import ShopLink

/// A selector replaces the reader's price. The stock status and the details stay the reader's.
struct SelectorReader {
  let document: HTMLDocument
  let currencies: CurrencyContext
  let link: ShopLink

  func reading(_ options: ReadingOptions, over automatic: Reading) -> Reading {
    var reading = automatic
    if let selector = options.selector { reading = select(selector, over: automatic).reading }
    guard !options.furtherSelectors.isEmpty else { return reading }
    reading.selected = options.furtherSelectors.map { text in
      answer(to: text, over: automatic, explains: options.explains)
    }
    return reading
  }

  private func answer(to text: String, over automatic: Reading, explains: Bool) -> SelectorReading {
    do {
      let selected = select(try Selector(text), over: automatic)
      var answer = SelectorReading(selector: text, reading: selected.reading)
      if explains { answer.lasting = selected.element?.selector }
      return answer
    } catch {
      return SelectorReading(selector: text, reading: refusal(error))
    }
  }

  private func select(
    _ selector: Selector,
    over automatic: Reading
  ) -> (reading: Reading, element: Element?) {
    let matches: [Element]
    do {
      matches = try selector.matches(in: document)
    } catch {
      return (refusal(error), nil)
    }
    let selected = matches.prefix(50).firstResult { SelectedPrice(in: $0, currencies: currencies) }
    var reading = replacingPrice(of: automatic, with: selected)
    guard automatic.status != .outOfStock else { return (reading, selected?.element) }
    if let selected {
      reading.status = .inStock
      reading.cause = nil
      reading.message = nil
      return (reading, selected.element)
    }
    reading.status = .error
    reading.cause = .selectorUnmatched
    reading.message =
      matches.isEmpty
      ? "The selector matches nothing on the page."
      : "What the selector matches holds no price."
    return (reading, nil)
  }

  private func replacingPrice(of automatic: Reading, with selected: SelectedPrice?) -> Reading {
    var reading = automatic
    if let selected {
      let currency = selected.price.currency ?? automatic.price?.currency
      reading.price = ShownPrice(selected.price.amount, currency)
      reading.evidence = Evidence(source: .selector, text: selected.text, place: "selector")
      reading.confidence = 1
    } else {
      reading.price = nil
      reading.evidence = nil
      reading.confidence = nil
    }
    if reading.price != automatic.price {
      reading.listPrice = nil
      reading.unitPrice = nil
    }
    return reading
  }

  private func refusal(_ error: any Error) -> Reading {
    Reading(url: link.url, status: .error, message: "\(error)", cause: .invalidSelector)
  }
}
