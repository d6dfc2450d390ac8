/// What stands before an amount in an e-mail, in English, German, French, Italian, Spanish,
/// Portuguese and Dutch.
enum TotalWords {
  /// As the "to Visa ending in" of "Total charged to Visa ending in".
  private static let fewWords = "( [a-z]+){0,5}$"
  private static let totals = "total|totale|totaal|gesamt|summe|insgesamt"
  private static let amounts = "amount|betrag|montant|importo|importe|monto|valor|bedrag"

  static let paid = WordPattern(
    """
    _((amount|total) (paid|charged|billed)|(paid|charged) amount|grand total|due today
    (gezahlter|bezahlter|abgebuchter) betrag|(montant|total) (paye|regle|debite|preleve)
    (totale|importo) (pagato|addebitato)|(total|importe|monto) (pagado|cobrado)|(valor|total) pago
    totaal betaald|betaald bedrag)\(fewWords)
    """
  )
  static let due = WordPattern(
    """
    _((amount|total|balance) (due|payable|to pay)|zu zahlen(der betrag)?|zahlbetrag|a payer
    da pagare|a pagar|te betalen)( [a-z]+){0,2}$
    """
  )
  static let orderTotal = WordPattern(
    """
    _((order|invoice|booking|payment) total|total (for this|for your|of your) order
    gesamtbetrag|gesamtsumme|endbetrag|endsumme|rechnungsbetrag|rechnungssumme
    total (de la|de votre) commande|total general|totale (dell )?ordine|totale complessivo
    total d(el|o) pedido|eindtotaal)\(fewWords)
    """
  )
  static let total = WordPattern(
    """
    _(\(totals)|gesamtpreis|gesamtkosten|totaalbedrag|totaalprijs)(?! of$| de$| di$)\(fewWords)
    """
  )
  static let amount = WordPattern("_(\(amounts))( [a-z]+){0,3}$")
  static let paying = WordPattern(
    """
    _(paid|payment|charged?|billed|debited|spent|purchase|transaction|receipt|total|you sent
    (bill|invoice)( [a-z]+){0,4} (of|for|is)
    (zahlung|lastschrift|umsatz|rechnung)( [a-z]+){0,5} (uber|von)|bezahlt|gezahlt|abgebucht
    paye|paiement|prelevement|achat|debite|facture de|vous avez envoye
    pagato|pagamento|addebito|addebitato|speso|spesa|acquisto|hai inviato
    pagado|pagaste|pago|compra|compraste|cargo|cobro|cobrado|consumo|transaccion|pagou|cobranca
    betaald|betaling|afgeschreven)\(fewWords)
    """
  )
  /// What follows the amount, as in "9,99 € an Maple News gezahlt".
  static let paidAfterwards = WordPattern(
    """
    ^((was|has been|is) (successfully )?)?(paid|charged|debited|spent|billed)_
    ^(payment|transaction|purchase|charge)_
    ^([a-z]+ ){0,6}(gezahlt|bezahlt|abgebucht|belastet|betaald|afgeschreven)(?! werden)_
    ^(a ete|ont ete) (debite|preleve)
    """
  )
  static let card = WordPattern(
    """
    _(visa|master ?card|amex|american express|discover|maestro|paypal|apple pay|google pay
    (credit|debit) card|kreditkarte|carte bancaire)( [a-z]+){0,3}$
    """
  )

  private static let taxes = "tax|taxes|vat|gst|hst|mwst|ust|steuern?|tva|iva|btw|impuestos?|tasse"
  private static let parts = """
    \(taxes)|sub|items?|products?|merchandise|shipping|delivery|postage|discounts?|savings?|fees?
    tips?|points|rewards?|cashback|refund(ed)?|previous|last|next|artikel|versand(kosten)?|rabatt
    ersparnis|sous|articles|produits|livraison|remise|reduction|prodotti|articoli|spedizione
    sconto|parziale|productos|articulos|envio|descuentos?|ahorro|produtos|itens|frete|desconto
    artikelen|verzendkosten|korting
    """
  /// "Item total" and "Total before tax" are no totals.
  static let endsAsPart = WordPattern(
    """
    _(\(parts)) (\(totals)|\(amounts))( [a-z]+)?$
    _(\(parts)|sub ?tota+le?|zwischensumme|net|netto|ht|saved|balance|saldo|limite?|credits?
    gift card|was|includes|enthalt|dont)( (of|is|de|di|von|van|paid|charged|billed))?$
    _(before|excl|excluding|ex|ohne|zzgl|hors|sans|senza|sin|sem)( [a-z]+){0,2}$
    """
  )
  static let endsAsField = WordPattern("_(\(totals)|\(amounts))$")
  /// The sentence is about what may or will be.
  static let supposing = WordPattern(
    """
    _(will|ll|would|if|unless|next|then|over|above|exceeds?|more than|up to|minimum|saved?|earn(ed)?
    spend|win|wird|werden|nachsten?|ab|mindest[a-z]*|sera|serez|seront|prochaine?|des$|verra|sara
    prossim[ao]|superior[ei]?|proxim[ao]|cobrara|cobraremos|minim[ao]|wordt|zal|volgende|vanaf)_
    """
  )

  /// What a total includes does not make it a part.
  private static let remark = TextPattern(
    #" (?:incl?|inkl|inklusive|including|inclusief|with|after|nach|con|com)"#
      + #"(?: (?:[a-z]+ )?(?:\#(taxes)|shipping|delivery|versand|discounts?|fees))+$"#
      + #"| (?:\#(taxes)) (?:incl|included|inclus[aeo]?|incluidos?|compres[ae])$"#
      + #"|(?<=total) items?$"#
  )

  static func withoutRemarks(_ label: PlainWords) -> PlainWords {
    PlainWords(remark.replaced(in: label.text, with: ""))
  }
}
