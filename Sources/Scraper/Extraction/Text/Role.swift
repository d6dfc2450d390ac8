/// What an amount is for, when it is not the price of the product.
struct Role: OptionSet, Sendable {
  let rawValue: UInt16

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

  /// What rules an amount out, with the words for `--explain`.
  static let objections: [(role: Role, reason: String)] = [
    (.former, "a former or list price"), (.perUnit, "a price per unit"), (.instalment, "an instalment"),
    (.shipping, "shipping or its threshold"), (.saving, "a saving"), (.beforeTax, "before tax"),
    (.conditional, "only for members or in bulk"), (.extra, "a fee or an add-on"), (.used, "a used offer"),
    (.converted, "converted from another currency"), (.cart, "a cart total"),
  ]
  static let disqualifying = objections.reduce(into: Role()) { $0.formUnion($1.role) }
}
