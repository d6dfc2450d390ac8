import Runtime

/// Who was paid. Stores, payment services and banks send receipts for others.
struct MailPayee {
  private static let openingLines = 20
  private static let appStores = WordPattern("_(apple|itunes|google)_")
  private static let paymentServices = WordPattern(
    "_(paypal|stripe|paddle|square|fastspring|klarna|venmo|mollie|sumup|amazon pay)_"
  )
  private static let cardOrAccount = WordPattern(
    """
    _(card|karte|kreditkarte|carte|carta|tarjeta|cartao|bank|banco|banca|banque|conto|cuenta|pix
    merchant|comercio)_
    """
  )
  private static let inSubject = TextPattern(
    #"(?i:payment to|receipt (?:for \S+ )?from|zahlung an|beleg von|paiement à|reçu de"#
      + #"|pagamento (?:a|para)|pago a|recibo de|betaling aan) (\p{Lu}[^#(\[]*)"#
  )
  private static let inField = TextPattern(
    #"^(?i:merchant(?: name)?|payee|händler|marchand|commerçant|esercente|comercio"#
      + #"|estabelecimento|establecimiento)(?: ?:\s|\n)(.+)"#
  )
  /// A name runs on while its words start with a capital.
  private static let inSentence = TextPattern(
    #"\b(?i:at|to|towards|with|an|bei|aan|bij|à|chez|presso|a|en|em|para)\s"#
      + #"(?!Visa|Master|Amex|Your|Card|Cuenta|Conto)(\p{Lu}[^\s,]+(?: [\p{Lu}&#][^\s,]*){0,4})"#
  )

  private static let department = TextPattern(
    #"(?i)(?: (?:via \w+|receipts?|billing|payments?|orders?|support|team|notifica\w+))+$"#
  )

  let name: String
  /// The seller may have sent a receipt of its own.
  let isToldByOther: Bool

  init(of mail: OriginalMail, _ found: OrderTotals) {
    let sender = Self.sender(of: mail)
    let senderWords = PlainWords("\(mail.senderName) \(mail.senderAddress)")
    let isAlert = !found.evidence.isLabelled && Self.mentionsCard(mail, found)
    let isForOthers = isAlert || Self.paymentServices.occurs(in: senderWords)
    let other = isForOthers ? Self.named(in: mail, found) : nil
    let isStore = Self.appStores.occurs(in: senderWords)
    let service =
      KnownService.named(in: other ?? sender) ?? KnownService.named(in: mail.subject)
      ?? (isStore || isForOthers ? Self.service(in: found.story) : nil)
    name = (service?.name ?? other ?? sender).clipped(to: 100)
    isToldByOther = other != nil
  }

  /// Its name, or else the telling part of its domain.
  private static func sender(of mail: OriginalMail) -> String {
    let isNamed = !mail.senderName.isEmpty && !mail.senderName.contains("@")
    if isNamed { return department.replaced(in: mail.senderName, with: "") }
    let parts = mail.domain.dropLast()
    return parts.last { $0.count > 3 } ?? mail.domain.joined(separator: ".")
  }

  private static func mentionsCard(_ mail: OriginalMail, _ found: OrderTotals) -> Bool {
    let opening = found.text.split(separator: "\n", maxSplits: openingLines).prefix(openingLines)
    return ([mail.senderName, mail.subject] + opening.map(String.init)).contains {
      cardOrAccount.occurs(in: PlainWords($0))
    }
  }

  private static func named(in mail: OriginalMail, _ found: OrderTotals) -> String? {
    let price = found.totals[0].price
    let after = String(found.text[price.range.upperBound...].prefix(140))
    let before = String(found.text[..<price.range.lowerBound].suffix(140))
    let match =
      inSubject.first(in: mail.subject) ?? inField.first(in: found.text)
      ?? inSentence.first(in: after) ?? inSentence.matches(in: before).last
    return match.map { $0.capture.split(separator: " ").joined(separator: " ") }
  }

  private static func service(in text: String) -> KnownService? {
    text.split(separator: "\n").lazy.compactMap { KnownService.named(in: String($0)) }.first
  }
}
