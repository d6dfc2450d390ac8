import Markup
import Money

/// Reads a short text that is known to be a price, such as the content of a selected element.
enum PriceText {
  /// They have cents on paper, but prices run to thousands.
  private static let smallCurrencies: Set = [
    "ARS", "COP", "CRC", "HUF", "IDR", "IRR", "KZT", "UZS",
  ]

  /// The first number that has a currency mark, or the start of its range; without any mark, the
  /// first number.
  static func best(of mentions: [NumberInText], in text: Bytes) -> NumberInText? {
    guard let index = mentions.firstIndex(where: \.isMarked) else { return mentions.first }
    guard index > 0, case var low = mentions[index - 1], case let high = mentions[index],
      joinsRange(text[low.range.upperBound..<high.range.lowerBound].trimmed),
      (0.1..<1).contains(low.amount.share(of: high.amount))
    else { return mentions[index] }
    low.mark = high.mark
    return low
  }

  static func joinsRange(_ text: Bytes) -> Bool {
    ["-", "–", "—", "−", "~", "～", "to", "bis", "à"].contains(where: text.is)
  }

  /// A value meant for programs, which should be plain decimal notation but is often written for
  /// people. `1.299` could be either, so it comes with the other reading.
  static func machineValue(
    _ text: Bytes,
    currency: Currency?
  ) -> (
    amount: Amount, otherwise: Amount?, mark: CurrencyMark?
  )? {
    let text = text.prefix(200).collapsed
    guard text.first?.is("-") != true, let mention = best(of: Array(AmountScanner(text)), in: text)
    else { return nil }
    let next = text[at: mention.digits.upperBound]
    if next.lowercased.is("e"), mention.mark == nil,
      let exponent = Int(text[(mention.digits.upperBound + 1)...].string)
    {
      guard (1...11).contains(exponent), let mantissa = Amount(bytes: text[mention.digits]) else {
        return nil
      }
      let factor: Int64 = (0..<exponent).reduce(1) { power, _ in power * 10 }
      guard let amount = mantissa.scaled(by: factor, over: 1) else { return nil }
      return (amount, nil, nil)
    }
    guard let decimal = mention.withThreeDecimals else {
      return (mention.amount, nil, mention.mark)
    }
    let currency = currency ?? mention.mark?.currencies.first
    if meansDecimals(text, in: currency) { return (decimal, mention.amount, mention.mark) }
    return (mention.amount, decimal, mention.mark)
  }

  /// Whether the three digits after the mark of a machine's value are decimals.
  private static func meansDecimals(_ text: Bytes, in currency: Currency?) -> Bool {
    if let currency {
      if currency.decimals == 3 { return true }
      let countsInThousands = currency.decimals == 0 || smallCurrencies.contains(currency.code)
      if countsInThousands { return false }
    }
    return Amount(bytes: text) != nil
  }
}
