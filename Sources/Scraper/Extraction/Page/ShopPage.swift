import Markup
import Money
import ScraperContract
import ShopLink

/// A page of any shop but Amazon, with everything that its data and its text say about the product.
struct ShopPage {
  let address: URLParts
  let parts: PageParts
  let openGraph: OpenGraph
  let schema: SchemaSummary
  let layout: Layout
  let storefront: Storefront
  let currencies: CurrencyContext
  /// One for each source, the most reliable first.
  private(set) var products: [ProductData]
  let amounts: [VisibleAmount]
  let scriptPrices: ScriptPrices
  private(set) var candidates: [Candidate] = []

  init(parts: PageParts, address: URLParts) {
    self.parts = parts
    self.address = address
    openGraph = OpenGraph(parts.metas)
    let linked = SchemaOrg(
      roots: SchemaOrg.jsonLD(in: parts.scripts),
      source: .jsonLD,
      document: parts.document
    )
    let marked = SchemaOrg(
      roots: Microdata.items(in: parts.withMicrodata),
      source: .microdata,
      document: parts.document
    )
    let linkedProducts = linked.products
    let markedProducts = marked.products
    schema = SchemaSummary(
      linked: linked,
      marked: marked,
      products: [linkedProducts, markedProducts]
    )
    let soleProductName = linkedProducts.count == 1 ? linkedProducts[0].name : nil
    var names = [openGraph["og:title"], parts.title?.text, soleProductName].compacted().map(
      WordSet.init
    )
    layout = Layout(parts: parts, names: names, address: address)
    names += layout.titles.prefix(1).map { WordSet($0.text) }
    storefront = Storefront(parts: parts, layout: layout)

    let choice = MainProduct(layout: layout, names: names, address: address)
    products =
      [choice.among(linkedProducts), choice.among(markedProducts)].compacted()
      + PlatformData(parts: parts, layout: layout).products + [openGraph.product]
    for index in products.indices { products[index].chooseOffers(namedBy: address) }
    let declared = Self.declaredCurrencies(of: products, scripts: parts.scripts)
    currencies = CurrencyContext(
      declared: declared,
      address: address,
      language: parts.language ?? openGraph["og:locale"]?.string
    )

    let stated = Set(products.flatMap { $0.sellingOffers.compactMap(\.amount) })
    let found = VisibleAmounts(
      layout: layout,
      currencies: currencies,
      declared: declared.first,
      stated: stated
    ).all()
    let neighbours = NeighbourRoles(layout: layout, storefront: storefront, stated: stated)
    var amounts = neighbours.corrected(found)
    let features = TextSignals(layout: layout, storefront: storefront, amounts: amounts).features()
    for index in amounts.indices { amounts[index].features = features[index] }
    self.amounts = amounts

    // Scripts are the most bytes and the least reliable, so they are searched only when the rest
    // leaves doubt.
    let isSettled = amounts.contains { amount in
      amount.features.contains(.theFirstAfterTheTitle) && stated.contains(amount.amount)
    }
    let name = layout.titles.first?.text ?? openGraph["og:title"] ?? parts.title?.text
    scriptPrices = ScriptPrices(scripts: isSettled ? [] : parts.scripts, name: name)
    if !isSettled, let state = ScriptState(names: names).product(in: parts.scripts) {
      products.append(state)
    }

    candidates = gatheredCandidates()
  }

  /// Those of the products' first offers, or else the one that a script names.
  private static func declaredCurrencies(
    of products: [ProductData],
    scripts: [Element]
  ) -> [Currency] {
    let inData = products.compactMap { $0.offers.first?.currency }
    guard inData.isEmpty else { return inData }
    guard let code = ScriptState.currency(in: scripts), let currency = Currency(code.string) else {
      return []
    }
    return [currency]
  }

  /// Every amount that could be the price, with each place where it was seen.
  private func gatheredCandidates() -> [Candidate] {
    var gathered = Candidates(amounts: amounts, products: products, scripts: scriptPrices).all
    let signals = DataSignals(page: self, candidates: gathered)
    for index in gathered.indices {
      gathered[index].sightings = signals.sightings(of: gathered[index])
    }
    return gathered
  }
}
