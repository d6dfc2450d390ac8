/// What the class names and the id of an element say about its content.
struct NameHint: OptionSet, Sendable {
  let rawValue: UInt32

  static let price = NameHint(rawValue: 1 << 0)
  static let current = NameHint(rawValue: 1 << 1)
  static let former = NameHint(rawValue: 1 << 2)
  static let regular = NameHint(rawValue: 1 << 3)
  static let perUnit = NameHint(rawValue: 1 << 4)
  static let instalment = NameHint(rawValue: 1 << 5)
  static let shipping = NameHint(rawValue: 1 << 6)
  static let saving = NameHint(rawValue: 1 << 7)
  static let beforeTax = NameHint(rawValue: 1 << 8)
  static let conditional = NameHint(rawValue: 1 << 9)
  static let extra = NameHint(rawValue: 1 << 10)
  static let cents = NameHint(rawValue: 1 << 11)
  static let otherProducts = NameHint(rawValue: 1 << 12)
  static let furniture = NameHint(rawValue: 1 << 13)
  static let overlay = NameHint(rawValue: 1 << 14)
  static let buy = NameHint(rawValue: 1 << 15)
  static let title = NameHint(rawValue: 1 << 16)
  static let choice = NameHint(rawValue: 1 << 17)
  static let prose = NameHint(rawValue: 1 << 18)
  static let struck = NameHint(rawValue: 1 << 19)
  static let cart = NameHint(rawValue: 1 << 20)
  /// The site's header when it comes before the title; after it, any box's.
  static let header = NameHint(rawValue: 1 << 21)
  /// A table of prices by quantity.
  static let quantities = NameHint(rawValue: 1 << 22)
  static let large = NameHint(rawValue: 1 << 23)
  static let small = NameHint(rawValue: 1 << 24)
  static let bold = NameHint(rawValue: 1 << 25)
  static let stock = NameHint(rawValue: 1 << 26)
  static let member = NameHint(rawValue: 1 << 27)
  static let subscription = NameHint(rawValue: 1 << 28)
  static let used = NameHint(rawValue: 1 << 29)

  /// The roles that these names give to an amount directly inside.
  var roles: Role {
    Self.rolesOfNames.reduce(into: []) { if contains($1.0) { $0.formUnion($1.1) } }
  }

  private static let rolesOfNames: [(NameHint, Role)] = [
    (.price, .price), (.current, .current), (.former, .former), (.regular, .regular),
    (.perUnit, .perUnit),
    (.instalment, .instalment), (.shipping, .shipping), (.saving, .saving),
    (.beforeTax, .beforeTax),
    (.conditional, .conditional), (.extra, .extra), (.member, .member),
    (.subscription, .subscription), (.used, .used),
  ]

  static let vocabulary = Vocabulary<NameHint>([
    (
      .price,
      """
      *price*, *preis*, prix*, *prezzo*, *precio*, preco*, *prijs*, pris, cena*, hinta, fiyat*, \
      pret, prc, pricing, cost, amount, money
      """
    ),
    (
      .current,
      """
      current, final, sale, special, now, actual, new, our, offer, promo, reduced, discounted, \
      selling, sales, main, primary
      """
    ),
    (
      [.price, .current],
      """
      saleprice, ourprice, finalprice, newprice, specialprice, discount price, price discount, \
      price with discount
      """
    ),
    (
      .former,
      """
      old, was, rrp, msrp, mrp, uvp, compare at, compareat, original, previous, before, former, \
      barre, antes, pseudo*, streich*, omnibus, lowest price
      """
    ),
    (
      [.price, .former],
      """
      *oldprice*, priceold, wasprice, listprice, list price, price list price, compare price, \
      price compare, market price, price standard, prev price
      """
    ),
    (
      .struck,
      """
      strike*, *strikethrough*, line through, linethrough, crossed*, struck, slashed, barred, \
      barrato, tachado, durchgestrichen
      """
    ),
    (.regular, "regular, normal, standard, base, non discounted, undiscounted, non sale"),
    (.perUnit, "per unit, ppu, grundpreis*, per kg, per litre, unit pricing"),
    ([.price, .perUnit], "price unit"),
    ([.price, .regular], "unit price, unitprice, baseprice, retail price, price retail"),
    ([.price, .former], "non discounted price, price without discount, price before discount"),
    (
      .instalment,
      """
      instal*, financ*, finanz*, monthly, klarna*, afterpay*, affirm, clearpay, sezzle, scalapay, \
      emi, credit, leasing, parcel*, cuota*, loan
      """
    ),
    (.shipping, "shipping, delivery, postage, versand*, livraison, frete, freight"),
    (
      .saving,
      """
      saving*, save, saved, yousave, cashback, coupon*, voucher, bonus*, reward*, \
      discount amount, economy, economie
      """
    ),
    (
      .beforeTax,
      """
      ex vat, exvat, excl vat, exc vat, excluding tax, excl tax, ex tax, without tax, notax, \
      no tax, novat, netto, ht
      """
    ),
    (.conditional, "tier*, wholesale"),
    ([.conditional, .member], "member*, club, loyalty, clubcard"),
    ([.conditional, .subscription], "subscription, subscribe, autoship, selling plan"),
    (.used, "used, preowned, pre owned, open box, second hand"),
    (.large, "large, big, xl, xxl, lg, huge, headline, heading, h 1, h 2, h 3"),
    (.small, "small, xs, sm, tiny, caption, muted, note, disclaimer"),
    (.bold, "bold, semibold, strong"),
    (.stock, "stock*, availab*, inventory, soldout, sold out, outofstock"),
    (
      .extra,
      "warranty, addon*, add on, insurance, ecotax, eco part, protection, giftwrap, gift wrap"
    ),
    (.cents, "cent*, decimal*, fraction*, sup, super*, pence, penny, minor, dec"),
    (
      .otherProducts,
      """
      *related*, *recommend*, reco, recos, recs, *upsell*, up sell*, *crosssell*, cross sell*, \
      crossell*, xsell*, similar*, recent*, also, accessor*, suggest*, bestseller*, best seller*, \
      sponsored, carousel*, slider, swiper*, slick*, owl, product list, products list, \
      product grid, products grid, product card, product tile, product miniature, product thumb, \
      bought together, alternativ*, other products, more products, comparison
      """
    ),
    (
      [.furniture, .cart],
      """
      minicart, mini cart, minibasket, mini basket, mini bag, minibag, cart drawer, cart total*, \
      cart summary, cart dropdown, header cart, header basket, blockcart, basket total, \
      cart subtotal
      """
    ),
    (
      .furniture,
      """
      shopping cart, cart block, subtotal, footer, navbar, nav, navigation, menu, megamenu, \
      announcement*, topbar, top bar, newsletter, cookie*, filter*, facet*, usp*, banner
      """
    ),
    // A discount for one way of paying is no sale.
    ([.price, .conditional], "payment discount price"),
    (.header, "header"),
    (
      [.price, .quantities],
      "block prices, staffelpreis*, bulk price*, quantity price*, volume price*, price break*"
    ),
    (.overlay, "modal, popup, popover, tooltip, dialog, drawer, flyout"),
    (
      .buy,
      """
      add to cart, addtocart, add to basket, addtobasket, add to bag, addtobag, add cart, \
      addcart, buy button, buy btn, btn buy, buy now, btn cart, button cart, atc
      """
    ),
    (
      .title,
      """
      product name, product title, productname, producttitle, item title, item name, pdp title, \
      goods name
      """
    ),
    (.choice, "swatch*, size*, variant*, variation*, option*, sku list, store*, pickup"),
    (.prose, "description, review*, comment*, faq, question*"),
    (
      [],
      """
      product header, header price, page header, pdp header, card header, font normal, \
      weight normal, whitespace normal, leading normal, tracking normal, text base, size base, \
      color base, text primary, center*, central*, cart button, non member*, no old, \
      and delivery, and shipping, free delivery, free shipping, has list price, has old, has was, \
      has rrp, has compare at, has compare price, has original, has strike*, has saving*, \
      has shipping, has coupon, with saving*, no list price, no rrp, no saving*, no strike*, \
      no swiping
      """
    ),
  ])
}
