import Foundation
import Runtime

/// Who was paid, without the dates, references and terminal numbers that differ from one charge to
/// the next.
struct Merchant {
  private static let noise = Set(
    """
    pos card debit credit purchase payment pmt recurring direct dd sepa sdd ach visa mastercard \
    checkcard paypal pp sq www com net inc ltd llc gmbh srl spa bv ab sa ag to at on of the ref \
    eftpos wdl pagamento addebito carta presso del di op lastschrift diretto bonifico disposto \
    folgelastschrift basislastschrift dauerauftrag überweisung prélèvement prelevement paiement \
    carte virement recibo compra tarjeta incasso betaalautomaat iban bic kartenzahlung prlv cb jan \
    feb mar apr may jun jul aug sep oct nov dec january february march april june july august \
    september october november december gennaio febbraio marzo aprile maggio giugno luglio agosto \
    settembre ottobre novembre dicembre
    """.split(separator: " ").map(String.init)
  )
  /// What announces the name in a bank's sentence.
  private static let introduction = TextPattern(
    #"(?i)\b(a favore di|in favou?r of|issued by|zugunsten( von)?|en faveur de|a favor de"#
      + #"|presso|ihr einkauf bei"#
      + #"|(empfänger|auftraggeber|naam|name|beneficiario|creditore|payee)(?=\s?[:/]))\b"#
  )
  /// What follows the name there.
  private static let endings: Set = [
    "mandato", "mandat", "mandate", "mandatsreferenz", "buchungstext", "verwendungszweck",
    "omschrijving", "causale", "kenmerk", "reference", "remi", "kto",
  ]

  private static let mostWords = 3

  let name: String
  let isWellKnown: Bool
  var key: String { name.lowercased() }

  init(_ text: String, without boilerplate: Boilerplate = Boilerplate(of: [])) {
    let service = KnownService.named(in: text)
    let words = boilerplate.removed(from: Self.words(in: Self.afterIntroduction(text)))
    let own = words.prefix(1) + words.dropFirst().prefix { !Self.endings.contains($0) }
    let plain = own.isEmpty ? text : own.prefix(Self.mostWords).joined(separator: " ").capitalized
    name = service?.name ?? plain.clipped(to: 100)
    isWellKnown = service != nil
  }

  /// Those that can be part of a name.
  static func words(in text: String) -> [String] {
    guard !isAccountNumber(text) else { return [] }
    return KnownService.words(in: text).filter { word in
      word.count > 1 && !word.contains(where: \.isNumber) && !noise.contains(word)
    }
  }

  /// The payee, unless it names nobody, only passes the money on, or the details name a service.
  static func text(payee: String?, details: String?) -> String {
    guard let payee, !payee.isEmpty else { return details ?? "" }
    guard let details else { return payee }
    let namesNobody = words(in: payee).isEmpty && !words(in: details).isEmpty
    let passesMoneyOn = payee.lowercased().contains("paypal")
    if namesNobody || passesMoneyOn { return details }
    return KnownService.named(in: details) == nil ? payee : details
  }

  /// An IBAN in groups of four has the bank's letters as a word.
  static func isAccountNumber(_ text: String) -> Bool {
    let compact = Array(text.utf8.prefix(50).filter { $0 != UInt8(ascii: " ") })
    guard (15...34).contains(compact.count) else { return false }
    let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
    let hasCountry = !compact[0..<2].contains(where: digits.contains)
    let hasCheckDigits = compact[2..<4].allSatisfy(digits.contains)
    return hasCountry && hasCheckDigits && compact.count(where: digits.contains) >= 10
  }

  private static func afterIntroduction(_ text: String) -> String {
    guard let match = introduction.first(in: text) else { return text }
    let rest = String(text[match.range.upperBound...])
    return words(in: rest).isEmpty ? text : rest
  }
}
