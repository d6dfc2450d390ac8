import ScraperContract

/// What an amount is for, when it is not the price of the product.
struct Role: OptionSet, Sendable {
  let rawValue: UInt32

  static let former = Role(rawValue: 1 << 0)
  static let perUnit = Role(rawValue: 1 << 1)
  static let instalment = Role(rawValue: 1 << 2)
  static let shipping = Role(rawValue: 1 << 3)
  static let saving = Role(rawValue: 1 << 4)
  static let beforeTax = Role(rawValue: 1 << 5)
  static let conditional = Role(rawValue: 1 << 6)
  static let extra = Role(rawValue: 1 << 7)
  static let used = Role(rawValue: 1 << 8)
  static let converted = Role(rawValue: 1 << 9)
  static let cart = Role(rawValue: 1 << 10)

  // These speak for an amount.
  static let price = Role(rawValue: 1 << 11)
  static let current = Role(rawValue: 1 << 12)
  static let withTax = Role(rawValue: 1 << 13)
  /// "Regular price", "price per unit": the price itself, unless a better one stands beside it.
  static let regular = Role(rawValue: 1 << 14)
  /// "From", "as low as".
  static let starting = Role(rawValue: 1 << 15)

  // These say which condition a conditional price has.
  static let member = Role(rawValue: 1 << 16)
  static let subscription = Role(rawValue: 1 << 17)
  /// No objection by itself, since on a marketplace the price is some seller's too.
  static let otherSeller = Role(rawValue: 1 << 18)

  static let disqualifying: Role = [
    .former, .perUnit, .instalment, .shipping, .saving, .beforeTax, .conditional, .extra, .used,
    .converted, .cart,
  ]

  private static let kinds: [(role: Role, kind: PriceCandidate.Kind)] = [
    (.perUnit, .perUnit), (.instalment, .instalment), (.saving, .saving), (.former, .listPrice),
    (.shipping, .shipping),
    (.beforeTax, .beforeTax), (.subscription, .subscription), (.member, .member), (.used, .used),
    (.extra, .addOn),
    (.converted, .converted), (.cart, .cartTotal), (.conditional, .other),
  ]

  /// Nil when nothing speaks against its being the price.
  var kind: PriceCandidate.Kind? { Self.kinds.first { contains($0.role) }?.kind }

  var offerKind: OtherOffer.Kind? {
    if contains(.used) { return .used }
    if contains(.subscription) { return .subscription }
    if contains(.member) { return .member }
    return contains(.otherSeller) ? .otherSeller : nil
  }
}
