/// What banks call their columns. These are hints: a column's cells count first.
enum Headings {
  static let dayOfPurchase = WordPattern(
    """
    started|transact|_trans_|purchase|created|operazione|operation|operacion|einkauf|beleg
    abschlussdatum|^abschluss$|beginn
    _compra_|_achat_|acquisto|aankoop|getatigt|provedeni
    """
  )
  static let valueDate = WordPattern("_valu|valeur|valor|wertstell|rente")
  static let dayOfCompletion = WordPattern("settle|completed|finished")
  /// Not one of the booking's days.
  static let otherDay = WordPattern("_id_|mandat|invoice|rechnung|fattura|factur|expir|_due_")
  static let date = WordPattern("dat[aeou]|fecha|buchung|дата|日")
  static let dateOutsideEnglish = WordPattern("^data_|datum_|^fecha_|buchungstag")

  static let amount = WordPattern(
    """
    amount|_amt_|gross|_value_|importo|lordo|importe|_valor_|betrag|umsatz|brutt?o|bedrag|montant
    castka|kwota|belopp|beløb|beløp|_summa|maara|osszeg|сумма|金額
    transaction total
    """
  )
  static let billed = WordPattern("billing|billed|abrechnung|zauctovan|contabil|account currency")
  private static let fees = "(?<!after )_fees?_|(?<!nach )gebuhr|com+is+ion|^(kosten|frais|costo)$"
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
    """
    (?<!city |store |merchant )_state_(?!province)|^(?!ad+res).*status|_stato_|_statut_|_etat_
    _estado_|situacao|^(result(ado|at)?|outcome|esito|ergebnis)$
    """
  )
  static let refusal = WordPattern("(decline|reject(ion)?|failure) (reason|code)|ablehnungsgrund")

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
  static let texts = payee + details
  static let kind = WordPattern("^(transaction )?(type?|tipo|art)$")
  static let anyKind = WordPattern(
    "_typ|_tipo|_art_|(umsatz|buchungs)art|vorgang|soort|_kind_|_code_"
  )
  /// Which of the user's accounts a line belongs to, in a file with several.
  static let ownAccount = WordPattern(
    "^(account|konto|conto|compte|cuenta|rekening|produ[ck]t|prodotto|produit|producto)( name)?$"
  )
  static let reference = WordPattern("_id_|_ref|_rif")
  /// About the booking, and not about who was paid.
  static let label = WordPattern(
    """
    _typ|_tipo|categor|kategori|branche|_art_|umsatzart|vorgang|iban|_bic_|account(?! name)|konto
    rekening(?!houder)|cislo|address|adres|_city_|country|_time_|member|holder|_id_|_code_
    ^numero_|(number|nummer)$
    """
  )
}
