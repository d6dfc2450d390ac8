import API
import Database
import Money
import ScraperContract

/// How much of something is sold at once.
public struct PackSize: Sendable, Equatable {
  public let unit: UnitCost.Unit
  /// In kilograms, litres or pieces.
  public let quantity: Double

  private static let measures: [String: PackSize] = {
    let pieces = """
      count ct pack pk pcs piece pieces pièce pièces pezzo pezzi pz stück stk unit item
      unità unité unidad unidade stuk adet 個 本 枚
      """
    let rows: [(names: String, unit: UnitCost.Unit, quantity: Double)] = [
      ("kg kilo kilogram kilogramm кг", .kilogram, 1),
      ("g gr gram grams gramm grammi г", .kilogram, 0.001),
      ("oz ounce ounces", .kilogram, 0.028349523),
      ("lb lbs pound pounds", .kilogram, 0.45359237),
      ("l lt ltr litre litres liter litro litri л", .litre, 1),
      ("cl", .litre, 0.01),
      ("ml мл", .litre, 0.001),
      ("floz", .litre, 0.02957353),
      (pieces, .piece, 1),
    ]
    let pairs = rows.flatMap { row in
      row.names.split(whereSeparator: \.isWhitespace).map {
        (String($0), PackSize(unit: row.unit, quantity: row.quantity))
      }
    }
    return Dictionary(uniqueKeysWithValues: pairs)
  }()

  private static let packWords: Set<String> = ["pack", "pk", "confezione", "lot", "set", "case"]
  private static let packPhrases = [
    "pack of", "case of", "set of", "confezione da", "lot de", "pack de",
  ]

  fileprivate init(unit: UnitCost.Unit, quantity: Double) {
    self.unit = unit
    self.quantity = quantity
  }

  /// From `2 x 500 ml` or `250 g (Pack of 6)`. Nil unless the title gives one size, and leaves no
  /// doubt about it.
  public init?(title: String) {
    let words = TitleWords.all(in: title)
    guard words.contains(where: Self.namesAmount) else { return nil }
    guard let (sizes, multiples) = Self.sizesAndMultiples(in: words) else { return nil }
    let isPack = words.contains(where: Self.packWords.contains)
    guard multiples.count <= 1 else { return nil }
    if isPack, multiples.isEmpty { return nil }
    // Without a size, `40 x 60` are sides, and only a pack counts pieces.
    if sizes.isEmpty, !isPack { return nil }

    let size = sizes.first ?? PackSize(unit: .piece, quantity: 1)
    guard sizes.allSatisfy({ $0.isAbout(size) }) else { return nil }
    let multiple = multiples.first ?? 1
    // `12 count, 12 pack` names one number twice.
    let isRepeated = size.unit == .piece && multiple == size.quantity
    self.init(unit: size.unit, quantity: isRepeated ? size.quantity : size.quantity * multiple)
  }

  private static func namesAmount(_ word: String) -> Bool {
    measures[word] != nil || packWords.contains(word)
  }

  /// Nil where a unit follows a number that cannot be read.
  private static func sizesAndMultiples(
    in words: [String]
  ) -> (sizes: [PackSize], multiples: Set<Double>)? {
    var sizes: [PackSize] = []
    var multiples: Set<Double> = []
    for (index, word) in words.enumerated() {
      guard let first = word.first, first.isNumber else { continue }
      let before = words[..<index].suffix(2)
      let after = Array(words[(index + 1)...].prefix(2))
      let measure = after.first.flatMap { measures[$0] }
      guard let number = number(word) else {
        if measure != nil { return nil }
        continue
      }
      if let measure, !["pack", "pk"].contains(after[0]) {
        sizes.append(PackSize(unit: measure.unit, quantity: measure.quantity * number))
        continue
      }
      let isBesideX = after.first == "x" || before.last == "x"
      let followsPack = packPhrases.contains(before.joined(separator: " "))
      let precedesPack = measure != nil || after == ["er", "pack"]
      if isBesideX || followsPack || precedesPack { multiples.insert(number) }
    }
    return (sizes, multiples)
  }

  /// From what a page prices beside its own amount, such as `100 g` or `kg`.
  init?(measure: String) {
    self.init(title: measure.first?.isNumber == true ? measure : "1 " + measure)
  }

  public func cost(at price: Money?) -> UnitCost? {
    guard let price, quantity < 1e9,
      let amount = price.amount.scaled(by: 1_000_000, over: Int64(quantity * 1e6))
    else { return nil }
    return UnitCost(price: Money(amount, price.currency).roundedUnlessTiny, unit: unit)
  }

  /// `16 oz (454 g)` is one size.
  private func isAbout(_ other: PackSize) -> Bool {
    unit == other.unit && holdsAbout(other.quantity)
  }

  func holdsAbout(_ other: Double) -> Bool {
    abs(quantity / other - 1) < 0.03
  }

  /// Nil for a range, a fraction, and `1.000`, which is one or a thousand.
  private static func number(_ word: String) -> Double? {
    let parts = word.split { $0 == "." || $0 == "," }
    guard parts.count <= 2, parts.joined().allSatisfy(\.isNumber) else { return nil }
    let mayBeThousands = parts.count == 2 && parts[1].count >= 3 && parts[0] != "0"
    guard !mayBeThousands, let number = Double(parts.joined(separator: ".")) else { return nil }
    return (0.001...1e6).contains(number) ? number : nil
  }

}

/// The price of a measure as the page states it. It holds only while the product costs what it did
/// then.
struct StatedUnitPrice: Codable, Sendable {
  let cost: UnitCost
  let atPrice: Money

  init?(_ page: Reading, currency known: Currency?) {
    guard let stated = page.unitPrice, let price = page.price,
      let currency = price.currency ?? known,
      stated.currency ?? currency == currency, stated.amount > .zero,
      let cost = PackSize(measure: stated.unit)?.cost(at: Money(stated.amount, currency))
    else { return nil }
    self.cost = cost
    atPrice = Money(price.amount, currency)
  }

  func size(at price: Money?) -> PackSize? {
    guard price == atPrice, cost.price.amount > .zero else { return nil }
    return PackSize(
      unit: cost.unit,
      quantity: atPrice.amount.approximation / cost.price.amount.approximation
    )
  }
}

extension UnitCost.Unit: SQLValue {}

extension Product {
  /// In other departments a title's litres and kilograms are what a thing holds or weighs.
  private static let soldByMeasure: Set<ProductDepartment> = [
    .groceries, .beauty, .health, .pets, .baby,
  ]

  func unitCost(stated: StatedUnitPrice?) -> UnitCost? {
    guard price != nil, !isUnsure else { return nil }
    let isSoldByMeasure = department.map(Self.soldByMeasure.contains) ?? true
    let fromPage = stated?.atPrice == price ? stated?.cost : nil
    let cost = fromPage ?? (isSoldByMeasure ? PackSize(title: title)?.cost(at: price) : nil)
    // One piece costs what the product does.
    return cost?.unit == .piece && cost?.price == price ? nil : cost
  }
}
