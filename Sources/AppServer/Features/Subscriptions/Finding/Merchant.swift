import Foundation

/// Who was paid, without the dates, references and terminal numbers that differ from one charge to the next.
struct Merchant {
  private static let noise = Set(
    """
    pos card debit credit purchase payment pmt recurring direct dd sepa sdd ach visa mastercard checkcard paypal pp sq www com net \
    inc ltd llc gmbh srl spa bv ab sa ag to at on of the ref eftpos wdl pagamento addebito carta presso del di op lastschrift \
    kartenzahlung prlv cb jan feb mar apr may jun jul aug sep oct nov dec january february march april june july august september \
    october november december gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
    """.split(separator: " ").map(String.init))

  let name: String
  let isWellKnown: Bool
  var key: String { name.lowercased() }

  init(_ text: String) {
    let service = KnownService.named(in: text)
    let words = KnownService.words(in: text).filter {
      $0.count > 1 && !$0.contains(where: \.isNumber) && !Self.noise.contains($0)
    }
    let plain = words.isEmpty ? text : words.prefix(3).joined(separator: " ").capitalized
    name = service?.name ?? String(String.UnicodeScalarView(plain.unicodeScalars.prefix(100)))
    isWellKnown = service != nil
  }

  /// The payee, unless it only passes the money on or the details name a service.
  static func text(payee: String?, details: String?) -> String {
    guard let payee, !payee.isEmpty else { return details ?? "" }
    guard let details, payee.lowercased().contains("paypal") || KnownService.named(in: details) != nil else {
      return payee
    }
    return details
  }
}
