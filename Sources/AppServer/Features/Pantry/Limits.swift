import API
import Foundation
import Service

enum Limits {
  static let name = 200
  static let note = 2000
  static let unit = 20
  static let quantity = 0.001...1_000_000
  static let days = 0...36500
  static let items = 20_000
  static let listEntries = 1000
  static let shelves = 100
}

extension Double {
  /// Quantities are stored with three decimals.
  var toThousandths: Double { (self * 1000).rounded() / 1000 }

  func checkedQuantity(_ field: String = "quantity") throws -> Double {
    try checked(field, in: Limits.quantity).toThousandths
  }

  var quantityText: String { self == rounded() ? String(Int(self)) : String(self) }
}
