import Markup
import Money
import ScraperContract

/// The sizes or colours in a `<select>`, for pages whose data lists none.
struct MenuVariants {
  struct Choice {
    let name: String
    let isAvailable: Bool
    let price: VisibleAmount?
  }

  private static let menuNames: [StaticString] = [
    "size", "color", "colour", "variant", "variation", "taille", "couleur", "farbe", "groesse",
    "taglia", "talla",
  ]

  let choices: [Choice]

  /// Of several menus, the one with prices counts.
  init(menus: [Element], layout: Layout, amounts: [VisibleAmount]) {
    let own = menus.prefix(30).filter { menu in
      guard Self.isNamedForVariants(menu) else { return false }
      return layout.isNearTitle(menu.textRange, within: 2200) && layout.place(of: menu).isOwn
    }
    let lists = own.map { Self.choices(in: $0, amounts: amounts) }.filter { $0.count > 1 }
    let priced = lists.first { list in list.contains { $0.price != nil } }
    choices = priced ?? lists.first ?? []
  }

  private static func isNamedForVariants(_ menu: Element) -> Bool {
    let names = [menu["name"], menu.id, menu.classes, menu["aria-label"]].compacted()
    return names.contains { name in menuNames.contains(where: name.prefix(200).mentions) }
  }

  private static func choices(in menu: Element, amounts: [VisibleAmount]) -> [Choice] {
    menu.descendants.prefix(101)
      .filter { element in element.tag == .option && !isPrompt(element) }
      .compactMap { choice(from: $0, amounts: amounts) }
      .distinct(by: \.name)
  }

  /// Such as `-- Choose a size --`.
  private static func isPrompt(_ option: Element) -> Bool {
    if let value = option["value"], value.isEmpty || value.is("-1") { return true }
    return option.text.trimmed.begins("-")
  }

  private static func choice(from option: Element, amounts: [VisibleAmount]) -> Choice? {
    let amount = amounts.first { $0.element == option }
    let isSoldOut = Phrase.vocabulary.meaning(of: option.text.prefix(200)).contains(.soldOut)
    // The name is the variant's id, so it must not change with its stock or price.
    var label = option.text
    if let amount { label = label[..<max(label.startIndex, amount.range.lowerBound)] }
    let remarkStarts: [StaticString] = [" - ", " – ", "(", ","]
    if isSoldOut, let end = remarkStarts.firstResult(of: label.find) { label = label[..<end] }
    label = label.trimmed
    while let last = label.last, " (-+:".utf8.contains(last) { label.removeLast() }
    guard let name = ProductDetails.line(label, limit: 100) else { return nil }

    // A surcharge is no price. The size before an amount, such as `2 l`, makes it look like one per
    // unit.
    let isPrice = amount?.objections.isSubset(of: .perUnit) ?? false
    let isAvailable = !isSoldOut && option["disabled"] == nil
    return Choice(name: name, isAvailable: isAvailable, price: isPrice ? amount : nil)
  }
}

extension ShopPage {
  /// A menu is not trusted to say which variant the page shows, so one is read only when it is
  /// asked for.
  func settleVariant(of reading: inout Reading, in menu: MenuVariants, pinned: String?) {
    let pagePrice = reading.price
    func price(of choice: MenuVariants.Choice) -> ShownPrice? {
      choice.price.map { ShownPrice($0.amount, pagePrice?.currency ?? $0.currency) }
    }
    let listed = menu.choices.map { choice in
      let status: ReadingStatus = choice.isAvailable ? .inStock : .outOfStock
      let name = choice.name
      return ProductVariant(id: name, name: name, price: price(of: choice), status: status)
    }
    reading.variants = listed.isEmpty ? nil : listed
    guard let pinned else { return }
    reading.variant = pinned
    let wanted = menu.choices.first { $0.name == pinned }
    reading.addToTitle(wanted?.name)
    if wanted?.isAvailable == false { reading.status = .outOfStock }
    if let wanted, let shown = wanted.price, pagePrice != nil {
      reading.replacePrice(
        price(of: wanted),
        Evidence(source: .visibleText, text: shown.text, place: "menu of variants")
      )
    } else if reading.sku != pinned {
      // The page's own price may be that of any variant.
      reading.confidence = reading.confidence.map { min($0, 0.5) }
      reading.evidence?.place?.append(" for an unknown variant")
    }
  }
}
