import Money

// Words that are only asked about, because a payment may have them too.

extension BankWords {
  /// A whole cell that may as well be a kind of booking, or a category.
  private static let mayNotBeBooked = WordPattern(
    """
    ^((card|on|temporary|account) )?hold$|^(pre ?)?autori[sz]+a[tzc]ione?$
    ^(pre ?)?authori[sz]ation( only| hold)?$|^pdng$
    ^(reserv(ed|ierung|iert|ering)|gereserveerd|retencion|retenid[ao]|un(cleared|posted|settled)
    in (progress|bearbeitung|corso)|en (cours|proceso)|expired|returned)$
    """
  )

  static func mayMeanNotBooked(_ text: String) -> Bool {
    let words = PlainWords(text)
    return notBooked.occurs(in: words) || mayNotBeBooked.occurs(in: words)
  }

  private static let unmarkedState = WordPattern(
    """
    ^(pending|vorgemerkt|in sospeso|en attente|in behandeling|declined|denied|rejected|abgelehnt
    rifiutat[ao]|rechazad[ao]|refusee?|geweigerd|(pos|card|authori[sz]ation) hold)_
    """
  )

  /// The state that a payee's text starts or ends with, as in "Hold: Inn" or "Inn (declined)".
  /// Without such a mark it takes a plainer word in front: "Reserved" is also a shop, and Uber's
  /// booked lines end in "pending".
  static func state(in text: String, with words: PlainWords) -> String? {
    let pieces = text.replacing(" - ", with: ":").split(whereSeparator: "()[]:".contains)
    let ends = pieces.count > 1 ? [pieces[0], pieces[pieces.count - 1]].map(String.init) : []
    if let marked = ends.first(where: mayMeanNotBooked) { return PlainWords(marked).text }
    return fee.occurs(in: words) ? nil : unmarkedState.word(in: words).map(String.init)
  }

  /// Anywhere in a kind of booking. Money is only held, or taken back, or changed into another
  /// currency. A pre-authorized debit is a payment.
  private static let specialKind = WordPattern(
    """
    _holds?_|einbehalt|_blocc|_bloca|_bloque|_blokk|sospes|suspen|_reten[ciu]|trattenut|vastgehouden
    inhouding|_reserv|_riserv|(?<!pre )_auth?ori[sz]+(at|az|ac|ier)|_revers|storn|ruckbuch|_an+ul
    terugboek|chargeback|_void|_conver[st]|umrechn|omreken|exchange|_cambio_|_change_|wissel|tausch
    """
  )

  static func mayBeSpecialKind(_ text: String) -> Bool {
    let words = PlainWords(text)
    return specialKind.occurs(in: words) && !fee.occurs(in: words)
  }

  /// Money that had come in goes back, or a cancellation costs something.
  static let mayBeReversal = WordPattern(
    """
    ^(an+ul+a(tion|mento|cion)|retrocesion|chargeback|rucklastschrift|(cheque )?impaye|correcti(on|e)
    korrektur|returned|reversed|rejet|insoluto|devolucion|ruckgabe)_
    """
  )

  /// In any language, such as "Wymiana na CHF".
  static func mayNameConversion(_ text: String) -> Bool {
    guard text.utf8.count <= 30, !text.contains(where: \.isNumber) else { return false }
    let words = text.split(separator: " ").map(String.init)
    guard words.count == 3, words[1].count <= 4, words[1] == words[1].lowercased() else {
      return false
    }
    return words[2] == words[2].uppercased() && Currency(words[2]) != nil
  }

  private static let mayBeSum = WordPattern(
    """
    _balance_|saldo|_solde_|summe_|_sub ?tota|(brought|carried) forward|^(ubertrag|report|riporto)$
    (payment|amount) due_|^tota+le? (for|per|pour|voor|de|card|cart[ae]|tarjeta)_
    """
  )

  /// A payment may say so too, as in "Saldo fattura".
  static func mayNameSum(_ words: PlainWords) -> Bool {
    let isShort = words.text.utf8.count { $0 == UInt8(ascii: " ") } < 4
    return isShort && mayBeSum.occurs(in: words) && !fee.occurs(in: words)
  }

  private static let toSomebody = WordPattern("_(to|an|naar|vers|sent|emis|a favore di)_")

  private static let settlement = WordPattern(
    """
    _(payment|pmt|autopay|bill|faster|online|received|zahlung|einzug|lastschrift|pagamento|addebito
    paiement|reglement|prelevement|pago|betaling|ideal|aflossing|incasso)_
    """
  )

  /// A transfer, or a payment that names nobody, as that of a card's bill does.
  static func mayGoEitherWay(_ text: String) -> Bool {
    let words = PlainWords(text)
    if transfer.occurs(in: words) { return !toSomebody.occurs(in: words) }
    return settlement.occurs(in: words) && Merchant.words(in: text).count <= 2
      && !Merchant.words(in: text).contains { !settlement.occurs(in: PlainWords($0)) }
  }
}
