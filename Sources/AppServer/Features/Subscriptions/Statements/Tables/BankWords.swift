/// What banks call their columns. These are hints: a column's cells count first.
enum Headings {
  static let dayOfPurchase = WordPattern(
    """
    started|transact|_trans_|purchase|created|operazione|operation|operacion|einkauf|beleg
    abschlussdatum|^abschluss$|beginn
    _compra_|_achat_|acquisto|aankoop|getatigt|provedeni
    """
  )
  static let valueDate = WordPattern("_valu|valeur|valor|wertstell|rente|settle|completed|finished")
  static let date = WordPattern("dat[aeou]|fecha|buchung|дата|日")

  static let amount = WordPattern(
    """
    amount|_amt_|gross|_value_|importo|lordo|importe|_valor_|betrag|umsatz|brutt?o|bedrag|montant
    castka|kwota|belopp|beløb|beløp|_summa|maara|osszeg|сумма|金額
    transaction total
    """
  )
  static let billed = WordPattern("billing|billed|abrechnung|zauctovan|contabil|account currency")
  private static let fees = "(?<!after )_fees?_|(?<!nach )gebuhr|commission"
  static let fee = WordPattern(fees)
  /// Beside the booking: the price in another currency, a fee, a number.
  static let aside = WordPattern(
    """
    _orig|ursprung|foreign|fremd|_local|ester[ao]|etrang|puvodni|target|_ziel|\(fees)
    _rate_|kurs|cambio|exchange|_tax|_vat_|number|numer|nummer|_nr_|_no_|_id_|_check_
    cheque|_ref|_code_|cash ?back|reward|round ?up|_limit
    """
  )
  static let cents = WordPattern("_cents?_|centesimi|_minor|_pence_")
  static let balance = WordPattern(
    "balance|_bal_|available|saldo|solde|kontostand|zustatek|egyenleg|остаток|残高"
  )
  static let debit = WordPattern(
    """
    debit|debet|withdraw|_out_|outflow|spent|uscit|_dare_|_soll_|belastung|lastschrift
    ausgang(?!sbetrag)|ausgabe|_cargos?_|_debe_|saida|salida|_af_|retiro|retrait|depense|uitgave|_gastos_
    ^dr$|uttag|obciaz|расход|出金
    """
  )
  static let credit = WordPattern(
    """
    credit|deposit|lodgement|(paid|money) in_|_in$|^cr$|inflow|received|entra[td]|_avere_|haben|gutschrift
    eingang|einnahme|abono|ingreso|_haber_|_bij_|_depots?_|recette|inkomst|_receipts_
    insattning|uznan|приход|入金
    """
  )
  static let direction = WordPattern("direction|_sign_|_segno_|_sens_|_(d c|c d|s h|dr cr|cr dr)_")

  static let owner = WordPattern(
    "card|cart[ae]|karte|member|holder|account|konto|conto|categor|kategori"
  )

  static let card = WordPattern("_card|_cart[ae]_|cartao|karte|tarjeta|kaart")

  static let currency = WordPattern(
    "currency|divisa|wahrung|waehrung|_munt|devise|mon?eda|_mena_|waluta|валюта"
  )
  static let status = WordPattern(
    "(?<!city |store |merchant )_state_(?!province)|status|_stato_|_statut_|_etat_|_estado_|situacao"
  )

  /// The surest first.
  static let payee = [
    WordPattern(
      """
      payee|merchant|counter ?part|partner|beneficia|recipient|receiver|target name|esercente
      controparte
      begu(e)?nstigt|empf(a|ae)nger|zahlungsbeteiligt|tegenpartij|tegenrekeninghouder|contrepartie
      protiuctu|comercio|estabelecimento|favorecido|_destino_|odbiorc|mottagare|получатель
      """
    ),
    WordPattern("^(name|naam|nome|nom|nombre)( (description|omschrijving))?$|^to$"),
  ]
  static let details = [
    WordPattern(
      """
      descri|beschreibung|narrat|particulars|verwendungszweck|omschrijving|libelle|concepto|_opis
      historico|tytul|описание|内容|摘要
      """
    ),
    WordPattern(
      """
      detail|dettagl|memo|text|tekst|causale|operazione|mededeling|communication|zprava|remark
      _notes?_|reference
      """
    ),
  ]
  static let kind = WordPattern("^(transaction )?(type?|tipo|art)$")
  /// About the booking, and not about who was paid.
  static let label = WordPattern(
    """
    _typ|_tipo|categor|kategori|branche|_art_|umsatzart|vorgang|iban|_bic_|account(?! name)|konto
    rekening(?!houder)|cislo|address|adres|_city_|country|_time_|member|holder|_id_|_code_
    ^numero_|(number|nummer)$
    """
  )
}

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
    da contabilizzare|revertid[ao]|renvoye|teruggedraaid|scheduled.*|geplant|programm?a[td][ao])$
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
  static let yes: Set = ["true", "yes", "y", "1", "x", "ja", "oui", "si", "sì", "sí"]

  static func mayNameState(_ cell: String) -> Bool {
    guard !cell.contains(where: \.isNumber) else { return false }
    let words = PlainWords(cell)
    return words.text.count > 3 && !nothing.occurs(in: words)
  }

  static let total = WordPattern("^(total(e|es|i|s)?|totaal)_")
  /// A whole cell, because a fee for "solde des prestations" is a payment.
  static let summary = WordPattern("^((\(beforeSum)) )?(\(sum))( (\(afterSum)))*$")
  private static let beforeSum = """
    open(ing)?|clos(e|ing)|beginning|ending|starting|previous|new|final|available|alter|neuer|ancien
    nouveau
    """
  private static let sum = """
    balance|s a l d o|tagessaldo
    kontostand|solde|(anfangs|end|schluss|eroffnungs|begin|eind)?saldo|totale|summe|totals
    total (debit|credit)s?
    """
  private static let afterSum = """
    brought|carried|forward|as|of|at|[bcf]|a[lmu]|vom|per|in|eur|ini[zc]?t?i[a-z]+|finale?|anterior
    contabile|disponib[a-z]+|precedente?|d[ou]|del?|dia|giorno|jour|atual|actual|en|debut|fin
    periode
    """

  /// A whole cell. The purchase that it pays for has a line of its own.
  static let conversion = WordPattern(
    """
    ^(general |allgemeine |algemene )?(currency conversion|wahrungsumrechnung|valutaomrekening
    conversion de (devises?|divisas?)|conversione di valuta)( standard| generica| generale?)?$
    ^exchange(d to [a-z]{3})?$
    """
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
    _return$|^return_|statement credit|transfer in(?! fav)_|_incoming_|_recibid[ao]s?_
    bonifico ricevuto|_vir[a-z ]* recus?_|deposito (de|en) efectivo|einzahlung|_storting_|_dividend
    _abono (por|de)_
    """
  )
  static let purchase = WordPattern(
    """
    purchase|_pos_|_atm_|withdrawal|card payment|direct debit|^sale_|_sale$|acquisto|prelievo
    addebito|lastschrift|kartenzahlung|einkauf|bargeld|_achat_|prelevement|retrait|_compra_
    betaalautomaat|incasso|kortkop
    """
  )
}
