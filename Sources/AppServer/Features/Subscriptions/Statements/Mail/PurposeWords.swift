/// How an e-mail says what it is about, in the languages of `TotalWords`.
enum PurposeWords {
  /// "If your payment is declined" tells of nothing that has happened.
  static let condition = WordPattern(
    "_(if|should|unless|in case|wenn|falls|sollten?|sofern|si|qualora|caso|indien|mocht)_|^(se|als)_"
  )

  static let income = WordPattern(
    """
    _(you( ve| have)?( just)? (received|got) (an? (payment|([a-z]+ )?transfer|deposit)|money|from)
    you( ve| have)? received$|you( were| ve been| have been) (sent|paid)|you got paid
    (?<!we |ve |have |just )(sent|paid) you($| money| a payment| for| [a-z]{3}$)|your payout
    payment received from|(deposited|credited) (in)?to your (bank )?account|direct deposit
    account [a-z ]{0,20}(is|was|has been) credited|you( ve)? (made a sale|sold)|your item (has )?sold
    received (the following|an|a new) order from
    (sie haben|du hast) (eine zahlung|geld) erhalten|hat (ihnen|dir) ([a-z]+ )?(gesendet|uberwiesen)
    geldeingang|(vous avez|tu as) recu un (paiement|virement)|vous a envoye($| de l argent| [a-z]{3}$)
    hai ricevuto (un pagamento|denaro|un bonifico|un accredito)|ti ha inviato
    (has|ha) recibido (un pago|una transferencia|dinero)|recibiste|te (ha enviado|envio|transfirio)
    voce recebeu|(pix|transferencia) (recebid|recibid)[ao]
    (u hebt|u heeft|je hebt) (een betaling|geld) ontvangen)_
    """
  )

  /// Refunded, failed or cancelled.
  static let undoneSubject = WordPattern(
    """
    _(refund(ed|s)?|credit note|your return|revers(al|ed)|failed|failure|declined|unsuccessful
    (?<!free )cancell?(ed|ation)|(problem|issue) with your
    [a-z]*erstattung|erstattet|ruckzahlung|gutschrift|fehlgeschlagen|abgelehnt|storn[a-z]+
    abgebrochen|widerruf(en)?
    rembours[a-z]+|echec|echoue|refusee?|annul[a-z]+|rimbors[a-z]+|non riuscito|rifiutat[ao]
    reembols[a-z]+|devolucion|rechazad[ao]|fallid[ao]|cancela(d[ao]|cion|mento)|estorn[a-z]+
    recusad[ao]|terugbeta[a-z]+|mislukt|geannuleerd)_
    """
  )
  static let undone = WordPattern(
    """
    _((has|have) been ([a-z]+ )?(refunded|cancell?ed|declined|reversed)|refund (of|total|amount)
    (was|is now) (refunded|cancell?ed|declined|unsuccessful)|(issued|processed) (a|your) refund
    (unable to|not able to|n t able to|could ?n o?t|can ?n?o? ?t) (process|charge|collect|renew|bill)
    (ruck)?erstattung(sbetrag| gesamt| wurde| in hohe)|gesamterstattung
    (total|totale|montant|importo|importe|valor) (du |del |do )?(rembours|rimbors|reembols)[a-z]+
    (totale?|totaal) terugbeta[a-z]+|terugbetaald bedrag
    payment (has )?failed|konnten? ([a-z]+ ){0,4}nicht ([a-z]+ )?(eingezogen|abgebucht|verarbeitet)
    wurde ([a-z]+ )?(storniert|erstattet|abgelehnt)|a ete (annulee?|remboursee?|refusee?)
    n avons pas pu|e stato (annullato|rimborsato|rifiutato)|non (e andato|siamo riusciti)
    (ha sido|fue|foi) (cancelad|reembolsad|rechazad|estornad|recusad)[ao]|no (hemos podido|pudimos)
    nao (foi possivel|conseguimos)|is (geannuleerd|terugbetaald|mislukt))_
    """
  )

  static let receiptSubject = WordPattern(
    """
    _(receipt|(order|payment|purchase) (is )?confirm(ation|ed)|beleg|quittung|bestellbestatigung
    zahlungsbestatigung|recu (de|pour)|(votre|ton) recu|confirmation de (votre )?(commande|paiement)
    ricevuta|conferma (d |dell )?ordine|recibo|comprobante|comprovante|ontvangstbewijs)_
    """
  )
  static let billSubject = WordPattern(
    "_(invoice|bill|billing|[a-z]*rechnung|facture|fattura|bolletta|factura|fatura|factuur)_"
  )
  static let shipmentSubject = WordPattern(
    """
    _(shipped|dispatched|delivered|on (its|the) way|shipping confirmation|out for delivery
    versandt|versendet|verschickt|versandbestatigung|unterwegs|zugestellt|expediee?|livree?
    spedito|consegnato|enviado|en camino|entregado|a caminho|entregue|verzonden|onderweg)_
    """
  )

  /// A reminder, an offer or a request.
  static let noticeSubject = WordPattern(
    """
    _(remind(er)?|upcoming|will|renews|renewing|renewal notice|expir[a-z]+|ends|ending soon|overdue
    past due|price (change|increase|update|drop|alert)|cart|basket|quote|request(s|ed)?|off|deals?
    action (required|needed)|erinnerung|[a-z]*erinnerung|mahnung|lauft|endet|warenkorb|angebote?
    preis(anderung|erhohung|anpassung)|rappel|bientot|panier|devis|demande|promemoria di|scade[a-z]*
    carrello|preventivo|richiesta|recordatorio|carrito|solicitud|lembrete|carrinho|herinnering
    verloopt|winkelwagen|winkelmand(je)?|betaalverzoek)_
    """
  )
  /// A basket that was left, or a card's statement, whose sum is other payments.
  static let notBought = WordPattern(
    """
    _((in|to) your (shopping )?(cart|basket)|you left|complete your (order|purchase|checkout)
    (in|zum) (ihrem |deinem )?warenkorb|dans (votre|ton) panier|nel (tuo )?carrello
    en tu carrito|no (seu )?carrinho|in je winkel[a-z]+|you (will|ll) pay
    minimum (payment|amount)|statement balance|card ([a-z]+ )?statement|kreditkartenabrechnung
    fatura ([a-z]+ )?do (seu )?cartao|estratto conto|estado de cuenta|pago minimo)_
    """
  )
  static let upcoming = WordPattern(
    """
    _((will|ll) ([a-z]+ ){0,2}(renew(ed)?|charged?|billed|expire)|about to|renews on
    verlangert sich|wird ([a-z]+ ){0,4}verlangert|sera ([a-z]+ )?renouvele|si rinnovera
    se renovara|sera renovad[ao]|wordt ([a-z]+ ){0,3}verlengd)_
    """
  )
  static let bought = WordPattern(
    """
    _(thank(s| you) for ([a-z]+ ){0,2}(order(ing)?|purchase|payment|shopping|riding|booking)
    your (order|purchase|trip|ride)|ordered|receipt|renewed|debited|spent|you sent|transaction
    (?<!be |automatically )(paid|charged|billed)|(a|your) (payment|charge|purchase) (of|to|was|has)
    payment (received|successful|processed|details)|received (your )?payment
    bestell(ung|t)|gezahlt|bezahlt|abgebucht|(ihre|deine) zahlung|einkauf|umsatz
    commande|paye|achat|(votre|ton) paiement|ordine|pagato|acquisto|addebito|pagamento
    pedido|pagado|pagaste|compra|compraste|consumo|cargo|transaccion|(tu|su) pago|pagou
    bestelling|betaald|betaling|aankoop)_
    """
  )
}
