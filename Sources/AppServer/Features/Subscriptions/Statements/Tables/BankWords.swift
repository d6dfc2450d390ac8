import Money

/// What banks write in their rows.
enum BankWords {
  /// Whether the word of a direction column, or one beside an amount, says that money went out.
  static let isOutgoing: [String: Bool] = {
    let out = """
      - d dr db dbit debit debet debito debe s soll af dare addebito uscita uscite belastung \
      ausgabe ausgang cargo saida out outgoing withdrawal expense
      """
    let incoming = """
      + c cr crdt credit credito k kredit h haben haber bij avere accredito entrata entrate \
      gutschrift einnahme eingang abono entrada in incoming deposit income
      """
    let pairs =
      out.split(separator: " ").map { (String($0), true) }
      + incoming.split(separator: " ").map { (String($0), false) }
    return Dictionary(uniqueKeysWithValues: pairs)
  }()

  static func direction(_ cell: String) -> Bool? {
    // An account such as 123-S01 is no "Soll".
    guard !cell.contains(where: \.isNumber) else { return nil }
    return isOutgoing[cell.count == 1 ? cell.lowercased() : PlainWords(cell).text]
  }

  private static let pending = """
    pending|vorgemerkte?|in sospeso|in attesa|en attente|pendientes?|pendentes?|in behandeling
    """
  /// A whole cell that gives a line's state.
  static let notBooked = WordPattern(
    """
    ^(\(pending)|processing|((card|payment|transaction) )?(reverted|reversed|refunded|declined
    failed|denied|rejected|cancell?ed)|authori[sz](ation|ed)|autorisiert
    (operazione )?annullat[ao]|rifiutat[ao]|stornat[ao]|non contabilizzat[ao]|autorizzat[ao]
    umsatz vorgemerkt|offen|ausstehend|storniert|abgelehnt|ruckgangig gemacht|fehlgeschlagen
    annulee?|refusee?|cancelad[ao]|rechazad[ao]|recusad[ao]|estornad[ao]|geannuleerd|reserverat
    da contabilizzare|prenotat[ao]|revertid[ao]|renvoye|teruggedraaid|ongedaan gemaakt
    scheduled.*|geplant|programm?a[td][ao]|void(ed)?|nicht gebucht|vormerkung)$
    """
  )
  /// In a column of states, as in "Not approved".
  static let denial = WordPattern("^(not|non?|nicht|niet|nao) ")
  static let booked = WordPattern(
    """
    ^((card|payment|transaction|transfer|umsatz|operazione) )?(posted|booked|cleared|settled|billed
    paid|sent|deposited
    complete[dr]?|approved|processed|executed|success(ful)?|succeeded|done|charged|issued|reconciled
    gebucht|abgeschlossen|ausgefuhrt|abgerechnet|verarbeitet|contabilizzat[ao]|completat[ao]
    eseguit[ao]|comptabilisee?|terminee?|executee?|effectuee?|completad[ao]|contabilizad[ao]
    aprobad[ao]|realizad[ao]|voltooid|geboekt|uitgevoerd|verwerkt|geaccepteerd)$
    """
  )
  /// Before a payee, with a sign between them. Not every language's word will do: `pendientes` are
  /// earrings too.
  static let pendingPrefixes = ["pending", "vorgemerkt"]
  /// Above some lines or a column of flags, as "Pending transactions" or "Is pending".
  static let pendingTitle = WordPattern("^([a-z]+ )?(\(pending))( [a-z]+)?$")
  private static let nothing = WordPattern("^(null|none|undefined|unknown|invalid date|keine?)$")

  static func mayNameState(_ cell: String) -> Bool {
    guard !cell.contains(where: \.isNumber) else { return false }
    let words = PlainWords(cell)
    return words.text.count > 3 && !nothing.occurs(in: words)
  }

  static let total = WordPattern("^(total(e|es|i|s)?|totaal)_")
  /// A whole cell, because a fee for "solde des prestations" is a payment.
  static let summary = WordPattern("^((\(beforeSum)) )?(\(sum))( (\(afterSum)))*$")
  static let partOfSummary = WordPattern("_(\(sum)|total(es|i)?|totaal|umsatztotal)_")
  private static let beforeSum = """
    open(ing)?|clos(e|ing)|beginning|ending|starting|previous|final|available|alter|neuer|ancien
    nouveau
    """
  private static let sum = """
    balance|s a l d o|tagessaldo
    kontostand|solde|(anfangs|end|schluss|eroffnungs|begin|eind)?saldo|totale|summe|totals
    total (debit|credit)s?|turnover
    """
  private static let afterSum = """
    brought|carried|forward|as|of|at|[bcf]|a[lmu]|vom|per|in|eur|ini[zc]?t?i[a-z]+|finale?|anterior
    contabile|disponib[a-z]+|precedente?|d[ou]|del?|dia|giorno|jour|atual|actual|en|debut|fin
    periode
    """

  /// A whole cell. The purchase that it pays for has a line of its own.
  static let conversion = WordPattern(
    """
    ^(general |user initiated |allgemeine |algemene )?(currency conversion|wahrungsumrechnung
    valutaomrekening
    conversion de (devises?|divisas?)|conversione di valuta)( standard| generica| generale?)?$
    ^(cambi[ao] (de |di )?(valuta|divisas?|moneda)|wahrungs(um)?tausch|change de devises?)$
    ^exchange$|^converted [a-z]{3} to [a-z]{3}_
    ^(exchanged|gewisseld|umgetauscht|echange|convertit?o|cambiado) (to|naar|in|zu|en|a) [a-z]{3}$
    ^conversione? (to|a|in|en|vers) [a-z]{3}$
    """
  )

  /// Such as "EUR -> USD". A purchase abroad has amounts or a shop's name between them.
  static func namesOnlyTwoCurrencies(_ text: String) -> Bool {
    guard text.utf8.count <= 30, !text.contains(where: \.isNumber) else { return false }
    let words = text.split { !$0.isLetter }.map(String.init)
    let codes = words.filter { !["to", "conversion", "exchange"].contains($0.lowercased()) }
    return Set(codes).count == 2
      && codes.allSatisfy { $0 == $0.uppercased() && Currency($0) != nil }
  }

  /// Money that had come in goes back.
  static let reversal = WordPattern(
    """
    _reversal_|_e?storno_|_storn(ierung|ering)_|ruckbuchung|_extourne_|terugboeking|payment return_
    returned deposit|deposit returned
    """
  )
  static let fee = WordPattern(
    "_fees?_|_charges?_|gebuhr|entgelt|kosten|_frais_|_spese_|com+is+ion"
  )

  /// Paying off a card, which its statement shows as money in.
  static let repayment = WordPattern(
    """
    \(receipt)|thank ?you|_autopay payment|automatic payment|ihre zahlung|ausgleich|merci pour
    su pago|_pag(amento)?( d[ae])? fatura
    """
  )
  /// No line that paid somebody else says so.
  static let paymentReceived = WordPattern(receipt)
  private static let receipt = """
    payment received|pagamento ricevuto|paiement recu|pago recibido|betaling ontvangen
    pagamento recebido|zahlung( uberweisung)? erhalten
    """
  /// The same, where such lines are the few negative ones. On an account they are common payments.
  static let collection = WordPattern(
    """
    direct debit|addebito|lastschrift|prelevement|incasso|domicilia
    _dank_|bedankt|_merci_|gracias|grazie|obrigad|(online|internet|mobile|web|ach) (payment|pmt)
    """
  )
  static let moneyIn = WordPattern(
    """
    salar(y|is|io|iu|y)_|salaire|payroll|_wages?_|stipendio|emolument|gehalt|_lohn_|nomina_|_lon_
    wynagrodzen|зарплат|給与|refund|reversal|cashback|interest (paid|earned)|_deposit_|top ?up by
    rimborso|_e?storno|accredito|gutschr|erstattung|rembours|devolucion|reembolso|terugbetaling
    _return$|^return_|statement credit|payments and credits|transfer in(?! fav)_|_incoming_
    _recibid[ao]s?_|(money|funds) received|received from
    bonifico ricevuto|_vir[a-z ]* recus?_|deposito (de|en) efectivo|einzahlung|_storting_|_dividend
    _abono (por |de )?(transf|inter)|gross interest|_e ?transfer received|_rebate_
    """
  )
  static let purchase = WordPattern(
    """
    purchase|_pos_|_atm_|withdrawal|card payment|direct debit|^sale_|_sale$|acquisto|prelievo
    addebito|lastschrift|kartenzahlung|einkauf|bargeld|_achat_|prelevement|retrait|_compra_
    betaalautomaat|incasso|kortkop
    """
  )
  static let transfer = WordPattern(
    "transf|_tfr_|_trf_|_zelle_|_vir_|virement|bonifico|uberweisung|overboeking|overschrijving"
  )
  /// Kinds of shop, and chains of many countries. A salary or a refund may name one too.
  static let shop = WordPattern(
    """
    merchandise|grocer|superm[ae]r[ck]|_markets?_|_mart_|_stores?_|_shop(ping)?_|epicerie|drogerie
    restaurant|ristorante|pizz|burger|sushi|_dining_|_foods?_|coffee|_caff?e_|baker|backerei
    boulangerie|[pf]h?armac|apothe|_hotel_|parking|_fuel_|petrol|_gasoline_|tankstelle|_taxi_|cinema
    amazon|_amzn_|_uber_|_ikea_|_lidl_|_aldi_|carrefour|_shell_|starbucks|mcdonald|walmart|costco
    """
  )
}
