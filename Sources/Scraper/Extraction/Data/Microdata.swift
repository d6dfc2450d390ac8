import Markup

/// Turns microdata and RDFa into the shape of JSON-LD. Each value keeps its element's number under
/// `@element`.
enum Microdata {
  private static let relations: [StaticString] = [
    "isRelatedTo", "isSimilarTo", "isAccessoryOrSparePartFor", "itemListElement", "item",
    "hasVariant", "isVariantOf",
    "model",
    "itemOffered", "itemReviewed",
  ]

  /// `elements` are those with one of the attributes, in document order.
  static func items(in elements: [Element]) -> [LooseJSON] {
    var rest = elements.prefix(20_000)
    var items: [LooseJSON] = []
    var loose: [(key: Bytes, value: LooseJSON)] = []
    read(&rest, within: nil, depth: 0, members: &loose, items: &items)
    // Many themes mark a price without saying whose it is, or put the offer outside the product.
    items += loose.filter { $0.key.is("offers") }.map(\.value)
    if loose.contains(where: { $0.key.is("price") }) {
      items.append(.object([(key("@type"), .string(key("Offer")))] + loose))
    }
    return items
  }

  static func isMarked(_ element: Element) -> Bool {
    property(of: element) != nil || type(of: element) != nil
  }

  private static func read(
    _ rest: inout ArraySlice<Element>,
    within scope: Element?,
    depth: Int,
    members: inout [(key: Bytes, value: LooseJSON)],
    items: inout [LooseJSON]
  ) {
    while let element = rest.first, scope?.contains(element) != false {
      rest.removeFirst()
      let names = (property(of: element) ?? []).split(whereSeparator: \.isBlank).prefix(3).map(
        localName
      )
      let place = (key("@element"), LooseJSON.bare(Bytes(String(element.index).utf8)))
      guard let type = type(of: element), depth < 12, !names.contains(where: { $0.is("price") })
      else {
        for name in names {
          let content = LooseJSON.string(value(of: element, named: name))
          members.append((name, .object([(key("@value"), content), place])))
        }
        continue
      }
      var inner: [(key: Bytes, value: LooseJSON)] = [
        (key("@type"), .string(localName(type))), place,
      ]
      read(&rest, within: element, depth: depth + 1, members: &inner, items: &items)
      let isPage = type.mentions("Page") || type.mentions("WebSite")
      if isPage {
        members += inner.filter { member in
          member.key.is("offers") || member.key.begins("price") || member.key.is("availability")
        }
      }
      if names.isEmpty, type.mentions("Offer"), scope != nil {
        members.append((key("offers"), .object(inner)))
      }
      // A product inside another item stands for itself, unless it is there as a variant or a
      // neighbour.
      let standsAlone =
        type.suffix(7).is("Product")
        && !names.contains { name in Self.relations.contains(where: name.is) }
      if names.isEmpty || standsAlone {
        items.append(.object(inner))
      } else {
        members += names.map { ($0, .object(inner)) }
      }
    }
  }

  private static func property(of element: Element) -> Bytes? {
    if let name = element["itemprop"] { return name }
    guard let name = element["property"], !name.begins("og:"), !name.begins("product:") else {
      return nil
    }
    return name
  }

  private static func type(of element: Element) -> Bytes? {
    element["itemtype"] ?? element["typeof"]
  }

  /// `https://schema.org/price` and `schema:price` are `price`; GoodRelations has words of its own.
  private static func localName(_ name: Bytes) -> Bytes {
    let local = name.split { $0.is("/") || $0.is(":") || $0.is("#") }.last ?? name
    if local.is("hasCurrencyValue") { return key("price") }
    if local.is("hasCurrency") { return key("priceCurrency") }
    return local.is("hasCurrency") ? key("priceCurrency") : local
  }

  private static func value(of element: Element, named name: Bytes) -> Bytes {
    let isLink =
      name.is("url") || name.is("image") || name.is("availability") || name.is("itemCondition")
    let attributes = [element["content"], isLink ? link(of: element) : nil, element["value"]]
    return attributes.compacted().first { !$0.isEmpty } ?? element.text.prefix(8000)
  }

  private static func link(of element: Element) -> Bytes? {
    if let address = element["href"] { return address }
    // A page that is read for its price alone has no pictures' addresses.
    if element.document.hasAllAttributes, let picture = element["data-src"] ?? element["src"] {
      return picture
    }
    return element["resource"]
  }

  private static func key(_ text: String) -> Bytes { Bytes(text.utf8) }
}
