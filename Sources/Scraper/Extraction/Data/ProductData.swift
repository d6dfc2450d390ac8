import Markup
import Money
import ScraperContract
import ShopLink

/// What one source of data on a page says about the product.
struct ProductData {
  let source: Evidence.Source
  var name: Bytes?
  var url: Bytes?
  var sku: Bytes?
  /// The number that all variants share.
  var groupID: Bytes?
  var gtin: Bytes?
  var brand: Bytes?
  var description: Bytes?
  var category: Bytes?
  var images: [Bytes] = []
  var offers: [Offer] = []
  /// The offers of the variant that the address names; nil when it does not single any out.
  var named: [Offer]?
  /// Found by the names of keys alone, so it may be in cents, before tax or another product's.
  var isGuess = false
  /// The JSON that an app draws the page from, with a price that can be read only one way.
  var isAppState = false
  var element: Element?
  /// The address names a variant, and the others do not all cost the same.
  var namesOnePriceOfSeveral = false

  /// From schema.org or a shop platform, which describe products and nothing else.
  var isStructured: Bool { source != .openGraph && !isGuess }

  /// Whether any of the offers that count is in stock; nil when none tells.
  var isAvailable: Bool? {
    let states = (named ?? sellingOffers).compactMap(\.isAvailable)
    return states.isEmpty ? nil : states.contains(true)
  }

  var hasOnlyARange: Bool {
    offers.count == 2 && offers[1].kind == .highest && offers[0].amount != offers[1].amount
  }

  /// Lists describe themselves as one product that costs anything from their cheapest to their
  /// dearest.
  var hasWideRange: Bool {
    let amounts = offers.filter { $0.kind == .selling || $0.kind == .highest }.compactMap(\.amount)
    guard let low = amounts.min(), let high = amounts.max() else { return false }
    return high.share(of: low) > 3
  }
}

/// A price or a stock status that data claims, for the product or for one of its variants.
struct Offer {
  enum Kind {
    case selling, list, used
    /// The dear end of a range.
    case highest
    case member, subscription, perUnit
    /// Marked up on what looks like another product's card.
    case elsewhere
  }

  var kind = Kind.selling
  var amount: Amount?
  /// The other reading of an ambiguous number, to be taken if the page shows it.
  var otherwise: Amount?
  var currency: Currency?
  var mark: CurrencyMark?
  var text: Bytes = []
  var isAvailable: Bool?
  var isDiscontinued = false
  /// The variant's name.
  var name: Bytes?
  /// What a price per unit is for.
  var unit: String?
  var sku: Bytes?
  var gtin: Bytes?
  /// The platform's number for the variant, as links give it.
  var variantID: Bytes?
  var url: Bytes?
  /// The query parameters that choose this variant.
  var options: [(name: String, value: String)] = []
  var seller: Bytes?
  var shipping: Amount?
  var element: Element?

  /// Codes that shops still write in place of the standard ones.
  private static let outdatedCodes = ["RUR": "RUB", "RMB": "CNY", "NTD": "TWD"]

  var hasAmount: Bool { amount != nil }

  /// Zero is what shops write for "no price".
  init(price: Bytes?, currency code: Bytes? = nil) {
    if let code {
      currency = Currency(code.plain) ?? Self.outdatedCodes[code.plain].flatMap(Currency.init)
      mark = CurrencyMark.starting(at: code.startIndex, in: code)
    }
    guard let price, let value = PriceText.machineValue(price, currency: currency) else { return }
    guard value.amount > .zero else { return }
    amount = value.amount
    otherwise = value.otherwise
    text = price.prefix(200)
    mark.fillIn(value.mark)
  }

  /// For platforms that count in hundredths, whatever the currency.
  init(cents: Bytes?, currency code: Bytes? = nil) {
    self.init(price: cents, currency: code)
    if cents?.allSatisfy(\.isDigit) == true { amount = amount?.scaled(by: 1, over: 100) }
  }

  func link(on page: URLParts) -> URLParts? {
    guard let url else { return nil }
    guard url.holds("&amp;") else { return page.resolving(url.string) }
    return page.resolving(url.string.replacing("&amp;", with: "&"))
  }

  /// Reads schema.org's values and Open Graph's, with or without their prefix.
  static func isAvailable(_ text: Bytes?) -> Bool? {
    guard let text else { return nil }
    let letters = Bytes(text.prefix(100).filter(\.isLetter))
    let gone: [StaticString] = [
      "outofstock", "soldout", "discontinued", "unavailable", "notavailable", "notinstock",
    ]
    let there: [StaticString] = [
      "instock", "limited", "preorder", "presale", "backorder", "onlineonly", "madetoorder",
      "available",
    ]
    if letters.is("oos") || gone.contains(where: letters.mentions) { return false }
    if there.contains(where: letters.mentions) { return true }
    let phrase = Phrase.vocabulary.meaning(of: text.prefix(100))
    if phrase.contains(.soldOut) { return false }
    return phrase.contains(.inStock) ? true : nil
  }
}
