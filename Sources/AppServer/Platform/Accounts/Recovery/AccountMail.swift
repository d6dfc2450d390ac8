import API
import Database
import Mail

/// The mails about an account. None repeats a name, so a stranger cannot use them to send words of their own.
struct AccountMail {
  let subject: LocalizedText
  let text: LocalizedText

  func message(to recipient: EmailAddress, in language: Language) -> MailMessage {
    MailMessage(to: recipient, subject: subject[language], text: text[language])
  }

  static func verification(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText(en: "Confirm your address for Magpie", it: "Conferma il tuo indirizzo per Magpie"),
      text: LocalizedText(
        en:
          "Open this link within two days to confirm your address:\n\n\(link)\n\nIf it was not you, ignore this mail.",
        it:
          "Apri questo link entro due giorni per confermare il tuo indirizzo:\n\n\(link)\n\nSe non eri tu, ignora questa e-mail."
      ))
  }

  static func reset(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText(en: "Reset your Magpie password", it: "Reimposta la password di Magpie"),
      text: LocalizedText(
        en:
          "Open this link within an hour to choose a new password:\n\n\(link)\n\nIf it was not you, ignore this mail.",
        it:
          "Apri questo link entro un'ora per scegliere una nuova password:\n\n\(link)\n\nSe non eri tu, ignora questa e-mail."
      ))
  }

  static func invitation(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText(en: "An invitation to Magpie", it: "Un invito a Magpie"),
      text: LocalizedText(
        en: "Open this link within two weeks to create your account:\n\n\(link)",
        it: "Apri questo link entro due settimane per creare il tuo account:\n\n\(link)"))
  }

  static let passwordChanged = AccountMail(
    subject: LocalizedText(en: "Your Magpie password was changed", it: "La tua password di Magpie è cambiata"),
    text: LocalizedText(
      en: "Your password was changed. If it was not you, reset it now and tell the administrator.",
      it: "La tua password è stata cambiata. Se non eri tu, reimpostala subito e avvisa l'amministratore."))

  static func addressChanged(to address: EmailAddress) -> AccountMail {
    AccountMail(
      subject: LocalizedText(en: "Your Magpie address was changed", it: "Il tuo indirizzo su Magpie è cambiato"),
      text: LocalizedText(
        en: "Your account now uses \(address). If it was not you, tell the administrator.",
        it: "Il tuo account ora usa \(address). Se non eri tu, avvisa l'amministratore."))
  }
}

extension Mailer {
  /// Tells the owner of a change, at an address that is known to be theirs.
  func warn(_ user: User, with mail: AccountMail, in tx: Transaction) async throws {
    guard user.emailVerified, let address = EmailAddress(user.email) else { return }
    try await enqueue(mail.message(to: address, in: user.language), in: tx)
  }
}

extension Problem {
  static let noMail = Problem(409, "no-mail", "This Magpie sends no mail. Ask the administrator.")
}
