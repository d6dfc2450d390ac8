import API
import Foundation
import Imports
import Money

/// An amount with a symbol, which may stand for more than one currency.
struct WrittenPrice: Payload {
  /// The first of several is meant unless the user's own is among them; for crowns there is no
  /// likely one.
  private static let symbols = [
    "$": "USD CAD AUD NZD SGD MXN ARS CLP COP HKD", "¥": "JPY CNY", "kr": "SEK NOK DKK ISK",
    "Fr": "CHF", "R": "ZAR",
    "лв": "BGN", "Ft": "HUF", "lei": "RON", "kn": "HRK", "HK$": "HKD", "Rp": "IDR", "Mex$": "MXN",
    "RM": "MYR",
    "NZ$": "NZD", "₱": "PHP", "S$": "SGD", "฿": "THB", "NT$": "TWD", "C$": "CAD",
    "AU$": "AUD", "MX$": "MXN", "S/": "PEN", "₫": "VND",
    "Rs": "INR PKR LKR NPR",
  ].mapValues { $0.split(separator: " ").compactMap { Currency(String($0)) } }

  let amount: Amount
  private let symbol: String
  private let currencies: [Currency]

  var hasSymbol: Bool { !currencies.isEmpty }

  init(_ text: String, column: String, format: AmountFormat) throws {
    let (number, symbol) = Self.parts(of: text)
    let read = try format.read(number, column: column)
    amount = read.amount
    self.symbol = symbol
    currencies = if let named = read.currency { [named] } else { Self.symbols[symbol] ?? [] }
  }

  func money(preferring preferred: [Currency]) throws -> Money {
    let own = preferred.first { currencies.isEmpty || currencies.contains($0) }
    let likeliest = symbol == "kr" ? nil : currencies.first
    guard let currency = own ?? likeliest else {
      throw Problem.unreadable(
        .sharedCurrencySymbol(symbol: symbol),
        detail:
          "Several currencies are written \"\(symbol)\". Say which one the file uses (currency)."
      )
    }
    return Money(amount, currency)
  }

  /// Takes off the symbols that `AmountFormat` cannot name.
  private static func parts(of text: String) -> (number: String, symbol: String) {
    let symbol = text.filter { !$0.isNumber && !$0.isWhitespace && !".,-−+()'".contains($0) }
    guard symbols[symbol] != nil else { return (text, "") }
    let number = text.replacing(symbol + ".", with: "").replacing(symbol, with: "")
    return (number, symbol)
  }
}
