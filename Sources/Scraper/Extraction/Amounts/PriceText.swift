import Markup
import Money

/// Reads a short text that is known to be a price, such as the content of a selected element.
enum PriceText {
  /// The first number that has a currency mark; without any, the first number.
  static func mention(in text: Bytes) -> Mention? {
    let mentions = Array(AmountScanner(text.prefix(2000)).prefix(20))
    return mentions.first(where: \.isMarked) ?? mentions.first
  }

  /// A value meant for programs, which should be plain decimal notation but is often written for people.
  /// `1.299` could be either, so it comes with the other reading.
  static func machineValue(_ text: Bytes, currency: Currency?) -> (
    amount: Amount, otherwise: Amount?, mark: CurrencyMark?
  )? {
    let text = text.prefix(200).collapsed
    guard text.first?.is("-") != true, let mention = mention(in: text) else { return nil }
    let next = text[at: mention.digits.upperBound]
    if next.lowercased.is("e"), mention.mark == nil, let exponent = Int(text[(mention.digits.upperBound + 1)...].string)
    {
      guard (1...11).contains(exponent), let mantissa = Amount(bytes: text[mention.digits]) else { return nil }
      return mantissa.scaled(by: (0..<exponent).reduce(1) { power, _ in power * 10 }, over: 1).map { ($0, nil, nil) }
    }
    guard let decimal = mention.withThreeDecimals else { return (mention.amount, nil, mention.mark) }
    let currency = currency ?? mention.mark?.currencies.first
    let isDecimal = currency?.decimals == 3 || currency?.decimals != 0 && Amount(bytes: text) != nil
    return isDecimal ? (decimal, mention.amount, mention.mark) : (mention.amount, decimal, mention.mark)
  }
}
