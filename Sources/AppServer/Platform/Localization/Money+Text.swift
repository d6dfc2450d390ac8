import API
import Foundation
import Money

extension Money: TextArgument {
  private static let unambiguousSymbols = ["EUR": "€", "GBP": "£", "USD": "$", "INR": "₹"]

  /// As the reader's region writes it, such as `$1,234.56` or `1.234,56 $`.
  public func text(in locale: UserLocale) -> String {
    guard let formats = locale.regionalFormats, let value = Decimal(string: amountText) else {
      return text(with: NumberMarks(locale))
    }
    let decimals = amountText.drop { $0 != "." }.dropFirst().count
    let style = Decimal.FormatStyle.Currency(code: currency.code, locale: formats)
    return value.formatted(style.precision(.fractionLength(decimals)))
  }

  /// `€1,299.00` in a language with a decimal point, and `1.299,00 €` in one with a comma.
  private func text(with marks: NumberMarks) -> String {
    let number = marks.grouping(Money(amount.magnitude, currency).amountText)
    let sign = amount < .zero ? "-" : ""
    guard let symbol = Self.unambiguousSymbols[currency.code] else {
      return "\(sign)\(number) \(currency.code)"
    }
    return marks.decimal == "." ? "\(sign)\(symbol)\(number)" : "\(sign)\(number) \(symbol)"
  }
}
