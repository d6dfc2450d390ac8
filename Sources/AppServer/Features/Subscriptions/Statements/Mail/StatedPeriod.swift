import API

extension SubscriptionPeriod {
  private static let yearWords = TextPattern(
    #"(?i)\b(?:annual(?:ly)?|yearly|(?:per|a|1|every) year|12 months|jährlich\w*|jahresabo|pro jahr"#
      + #"|annuel(?:le)?|par an|annuale|all['’]anno|anual|al año|por ano|jaarlijks|per jaar)\b"#
      + #"|/ ?(?:year|yr|jahr|an|anno|año|ano|jaar)\b"#
  )
  private static let monthWords = TextPattern(
    #"(?i)\b(?:monthly|(?:per|a|1|every) month|monatlich\w*|monatsabo|pro monat|mensuel(?:le)?"#
      + #"|par mois|mensile|al mese|mensu?al|al mes|por mês|maandelijks|per maand)\b"#
      + #"|/ ?(?:month|mo|monat|mois|mese|m[eê]s|maand)\b"#
  )

  /// Nil where a receipt names none, or more than one.
  init?(statedIn text: String) {
    let isYearly = Self.yearWords.occurs(in: text)
    let isMonthly = Self.monthWords.occurs(in: text)
    guard isYearly != isMonthly else { return nil }
    self = isYearly ? .yearly : .monthly
  }
}
