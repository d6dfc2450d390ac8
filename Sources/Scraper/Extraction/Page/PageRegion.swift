/// Where on the page an element stands, as far as the product is concerned.
struct PageRegion: OptionSet {
  let rawValue: UInt16

  static let otherProduct = PageRegion(rawValue: 1 << 0)
  /// A slider or a list by its class alone, which could also be the product's own gallery.
  static let showcase = PageRegion(rawValue: 1 << 1)
  /// Menus, and the site's header and footer.
  static let furniture = PageRegion(rawValue: 1 << 2)
  static let overlay = PageRegion(rawValue: 1 << 3)
  static let hidden = PageRegion(rawValue: 1 << 4)
  static let prose = PageRegion(rawValue: 1 << 5)
  static let choice = PageRegion(rawValue: 1 << 6)
  static let cart = PageRegion(rawValue: 1 << 7)
  /// Another product's by a heading such as "You may also like".
  static let headedAsOthers = PageRegion(rawValue: 1 << 8)

  /// Visible, and in the product's own part of the page.
  var isOwn: Bool { isSubset(of: [.prose, .choice]) }
  var isElsewhere: Bool { !isDisjoint(with: [.otherProduct, .showcase]) }
}
