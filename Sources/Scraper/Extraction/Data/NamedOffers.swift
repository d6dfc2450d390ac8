import Markup
import Money
import ShopLink

extension ProductData {
  /// The offers for a new item. A shop that sells only a used one, such as a marketplace's listing,
  /// offers that.
  var sellingOffers: [Offer] {
    let new = offers.filter { $0.kind == .selling }
    if new.contains(where: \.hasAmount) { return new }
    return new + offers.filter { $0.kind == .used }
  }

  mutating func chooseOffers(namedBy address: URLParts) {
    named = offers(namedBy: address)
    guard let named, Set(named.map(\.amount)).count == 1 else { return }
    let amounts = sellingOffers.compactMap(\.amount)
    namesOnePriceOfSeveral = amounts.contains { $0 != named[0].amount }
  }

  private func offers(namedBy address: URLParts) -> [Offer]? {
    let offers = sellingOffers
    guard offers.count > 1 else { return nil }
    let pageAddress = PageAddress(address)
    let matches = offers.map(pageAddress.match)
    let known = matches.compacted()
    guard let best = known.max(), best > .none else { return nil }
    guard known.contains(where: { $0 < best }) else { return nil }
    // An offer that does not say which variant it is may well be the named one.
    return zip(offers, matches).compactMap { offer, match in
      match == nil || match == best ? offer : nil
    }
  }

  /// The article number, unless it is that of whichever variant the shop shows first today.
  var stableSKU: Bytes? {
    let variants = Set(offers.compactMap(\.sku))
    if variants.count > 1, let named, Set(named.map(\.sku)).count == 1 {
      return named[0].sku
    }
    guard variants.count > 1 else { return sku ?? variants.first ?? groupID }
    if let sku, !variants.contains(sku) { return sku }
    return groupID
  }
}

/// Tells how well an offer fits the address of its page.
private struct PageAddress {
  enum Match: Comparable {
    case none, samePage, sameOptions, sameNumber
  }

  private let address: URLParts
  /// Those in the query, and those that a script would read from the fragment.
  private let parameters: [(name: String, value: String)]
  private let values: Set<String>

  init(_ address: URLParts) {
    self.address = address
    let fragmentAsQuery = address.fragment.flatMap { address.resolving("?\($0)") }
    parameters = address.parameters + (fragmentAsQuery?.parameters ?? [])
    values = Set(parameters.map(\.value) + address.segments.suffix(2))
  }

  /// Nil when the offer does not say which variant it is.
  func match(_ offer: Offer) -> Match? {
    let numbers = [offer.variantID, offer.sku, offer.gtin].compacted().filter { $0.count > 2 }
    if numbers.map(\.string).contains(where: values.contains) { return .sameNumber }

    let link = offer.link(on: address)
    let options = offer.options + (link?.parameters ?? [])
    let hasSameFragment = link?.fragment == address.fragment
    if address.fragment != nil, hasSameFragment { return .sameOptions }
    if agrees(with: options) { return .sameOptions }
    if link?.path == address.path, options.isEmpty, hasSameFragment { return .samePage }

    let isAnonymous = link == nil && options.isEmpty && offer.variantID == nil && offer.sku == nil
    return isAnonymous ? nil : Match.none
  }

  private func agrees(with options: [(name: String, value: String)]) -> Bool {
    let names = Set(parameters.map(\.name))
    let shared = options.filter { names.contains($0.name) }
    return !shared.isEmpty && shared.allSatisfy { option in parameters.contains { $0 == option } }
  }
}
