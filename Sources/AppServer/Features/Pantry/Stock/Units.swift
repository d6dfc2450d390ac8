import API

/// The units that can be converted into each other. Any other word converts only into itself.
enum Units {
  private enum Dimension {
    case mass, volume
  }

  /// In grams or millilitres, with each one's spellings in English and Italian.
  private static let known: [(Dimension, size: Double, names: String)] = [
    (.mass, 0.001, "mg"),
    (.mass, 1, "g gr gram grams grammo grammi"),
    (.mass, 100, "hg etto etti"),
    (.mass, 1000, "kg kilo kilos kilogram kilograms chilo chili"),
    (.mass, 28.349523125, "oz ounce ounces"),
    (.mass, 453.59237, "lb lbs pound pounds"),
    (.volume, 1, "ml millilitre millilitres milliliter milliliters"),
    (.volume, 10, "cl"),
    (.volume, 100, "dl"),
    (.volume, 1000, "l lt litre litres liter liters litro litri"),
  ]
  private static let byName = Dictionary(
    uniqueKeysWithValues: known.flatMap { dimension, size, names in
      names.split(separator: " ").map { (String($0), (dimension: dimension, size: size)) }
    }
  )
  private static let pieces: Set = ["", "pc", "pcs", "piece", "pieces", "pz", "pezzo", "pezzi"]

  /// In grams or millilitres. Nil for a word that is no mass or volume.
  static func size(of unit: String) -> Double? { byName[key(unit)]?.size }

  /// How many of `other` make one of `unit`.
  static func ratio(from unit: String?, to other: String?) -> Double? {
    guard key(unit) != key(other) else { return 1 }
    guard let from = byName[key(unit)], let to = byName[key(other)], from.dimension == to.dimension
    else { return nil }
    return from.size / to.size
  }

  private static func key(_ unit: String?) -> String {
    let word = (unit ?? "").lowercased().filter { $0 != "." }
    return pieces.contains(word) ? "" : word
  }
}

extension PantryQuantity {
  /// Nil when the units do not convert.
  func `in`(_ other: String?) -> Double? {
    Units.ratio(from: unit, to: other).map { quantity * $0 }
  }
}

extension [PantryQuantity] {
  /// Of those that convert.
  func total(in unit: String?) -> Double { compactMap { $0.in(unit) }.reduce(0, +).toThousandths }
}
