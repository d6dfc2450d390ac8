import Foundation
import Money

extension Currency {
  static func of(cell: String) -> Currency? {
    let names = [
      "€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "kč": "CZK", "zł": "PLN", "rur": "RUB",
      "dólares": "USD", "dolares": "USD", "soles": "PEN",
    ]
    return Currency(names[cell.lowercased()] ?? cell)
  }

  var isPeso: Bool {
    ["ARS", "CLP", "COP", "CUP", "DOP", "MXN", "PHP", "UYU"].contains(description)
  }

  /// The one currency that these texts name, if they name just one.
  static func named(in texts: [String]) -> Currency? {
    let plainWords: Set = ["all", "top", "try", "cup", "mad", "pen", "bob", "gel", "sos"]
    let words = texts.flatMap { text in
      text.prefix(200).split { !$0.isLetter && !$0.isCurrencySymbol }.map(String.init)
    }
    let found = Set(words.filter { !plainWords.contains($0.lowercased()) }.compactMap(Currency.of))
    return found.count == 1 ? found.first : nil
  }
}
