import Markup
import ScraperContract
import ShopLink

extension AmazonPage {
  func addDetails(to reading: inout Reading) {
    reading.title = title?.line(limit: 300)
    reading.description = descriptions.firstResult { ProductDetails.line($0, limit: 2000) }
    reading.category = category
    reading.images = ProductDetails.images(images, on: link.parts)
    reading.brand = brandInTable ?? brandInByline
    let tables: [StaticString] = [
      "detailBullets_feature_div", "prodDetails", "productDetailsTable", "detail_bullets_id",
    ]
    reading.gtin = tables.flatMap(all).map(\.text).firstResult(of: ProductDetails.labelledGTIN)
    reading.department = Department(of: reading, hints: [storeName])
  }

  private var category: String? {
    let trail = first("wayfinding-breadcrumbs_feature_div", "wayfinding-breadcrumbs_container")
    guard let trail else { return nil }
    let links = trail.descendants.filter { element in element.tag == .a && element.id.isEmpty }
    let names = links.compactMap { $0.line(limit: 80) }
    return names.isEmpty ? nil : names.joined(separator: " > ")
  }

  /// The page's title ends in the part of the store, as in `Kettle : Amazon.co.uk: Home & Kitchen`.
  private var storeName: Bytes {
    document.root.first(.title)?.text.split { $0.is(":") }.dropFirst().last ?? []
  }

  private var descriptions: [Bytes] {
    let meta = document.root.descendants.first { element in
      element.tag == .meta && element.attribute("name", is: "description")
    }
    return [bookDescription, prose, bulletPoints, meta?["content"]].compacted()
  }

  private var bookDescription: Bytes? {
    guard let block = first("bookDescription_feature_div") else { return nil }
    let content = block.first(class: "a-expander-content") ?? block.first(.noscript) ?? block
    return content.text
  }

  /// The block starts with the chosen size or colour, outside its paragraphs.
  private var prose: Bytes? {
    guard let block = first("productDescription") else { return nil }
    guard let paragraph = block.first(.p) else { return block.text }
    return document.text[paragraph.textRange.lowerBound..<block.textRange.upperBound]
  }

  private var bulletPoints: Bytes? {
    let list = first("feature-bullets", "featurebullets_feature_div", "productFactsDesktopExpander")
    guard let list else { return nil }
    let points = list.descendants.filter { element in element.tag == .li && !element.isHidden }
    return Bytes(points.prefix(20).flatMap { $0.text.prefix(2000) + [.lineFeed] })
  }

  private var images: [Bytes] {
    let gallery = galleryImages
    return gallery.isEmpty ? [mainImage].compacted() : gallery
  }

  private var galleryImages: [Bytes] {
    let scripts = document.root.descendants.lazy.filter { $0.tag == .script }
    let gallery = scripts.firstResult { script in
      let byColour = script.body.after("'colorImages':").flatMap(LooseJSON.init)
      if let initial = byColour?["initial"] { return initial }
      return script.body.after("'imageGalleryData' :").flatMap(LooseJSON.init)
    }
    guard let gallery else { return [] }
    return gallery.items.compactMap { $0.first(of: "hiRes", "large", "mainUrl")?.text }
  }

  private var mainImage: Bytes? {
    let named = first("landingImage", "imgBlkFront", "ebooksImgBlkFront", "main-image")
    guard let image = named ?? first("digitalMusicProductImage_feature_div")?.first(.img) else {
      return nil
    }
    let sized = image["data-a-dynamic-image"].flatMap(LooseJSON.init)?.members.first?.key
    let links = [image["data-old-hires"], image["data-a-hires"], sized, image["src"]]
    return links.compacted().first { $0.begins("http") }
  }

  private var brandInTable: String? {
    let row = first("productOverview_feature_div")?.first(class: "po-brand")
    return row?.descendants.last { $0.tag == .td }?.line(limit: 100)
  }

  private var brandInByline: String? {
    guard let byline = first("bylineInfo", "brand") else { return nil }
    // A book's byline names its authors.
    guard byline.first(class: "author") == nil else { return nil }
    guard var name = byline.line(limit: 100)?[...] else { return nil }
    if let colon = name.firstIndex(where: ":：".contains) {
      name = name[colon...].dropFirst().drop { $0 == " " }
    }
    let wording = Self.bylines.first { before, after in
      name.hasPrefix(before) && name.hasSuffix(after)
    }
    if let wording { name = name.dropFirst(wording.before.count).dropLast(wording.after.count) }
    return name.isEmpty ? nil : String(name)
  }

  private static let bylines: [(before: String, after: String)] = [
    ("Visit the ", " Store"), ("Besuche den ", "-Store"), ("Besuchen Sie den ", "-Store"),
    ("Visiter la boutique ", ""),
    ("Visita lo Store di ", ""), ("Visita la tienda de ", ""), ("Visita la Store de ", ""),
    ("Visite a loja ", ""),
    ("De ", " Store openen"), ("Besök ", " Store"), ("Odwiedź sklep ", ""),
    ("", " Store’u ziyaret edin"),
    ("", "のストアを表示"), ("by ", ""),
  ]
}
