import API
import Database
import Localization
import Mail

/// The mails about an account. None repeats a name, so a stranger cannot use them to send words of
/// their own.
struct AccountMail {
  let subject: LocalizedText
  let text: LocalizedText

  func message(to recipient: EmailAddress, in locale: UserLocale) -> MailMessage {
    MailMessage(to: recipient, subject: subject.text(in: locale), text: text.text(in: locale))
  }

  static func verification(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText("Confirm your address for Magpie"),
      text: LocalizedText(
        """
        Open this link within two days to confirm your address:

        {link}

        If it was not you, ignore this mail.
        """,
        ["link": link]
      )
    )
  }

  static func reset(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText("Reset your Magpie password"),
      text: LocalizedText(
        """
        Open this link within an hour to choose a new password:

        {link}

        If it was not you, ignore this mail.
        """,
        ["link": link]
      )
    )
  }

  static func invitation(_ link: String) -> AccountMail {
    AccountMail(
      subject: LocalizedText("An invitation to Magpie"),
      text: LocalizedText(
        "Open this link within two weeks to create your account:\n\n{link}",
        ["link": link]
      )
    )
  }

  static let passwordChanged = AccountMail(
    subject: LocalizedText("Your Magpie password was changed"),
    text: LocalizedText(
      "Your password was changed. If it was not you, reset it now and tell the administrator."
    )
  )

  static func addressChanged(to address: EmailAddress) -> AccountMail {
    AccountMail(
      subject: LocalizedText("Your Magpie address was changed"),
      text: LocalizedText(
        "Your account now uses {address}. If it was not you, tell the administrator.",
        ["address": address.description]
      )
    )
  }
}

extension Mailer {
  /// Tells the owner of a change, at an address that is known to be theirs.
  func warn(_ user: User, with mail: AccountMail, in tx: Transaction) async throws {
    guard user.emailVerified, let address = EmailAddress(user.email) else { return }
    try await enqueue(mail.message(to: address, in: user.locale), in: tx)
  }
}

extension Problem {
  static let noMail = Problem(409, "no-mail", .noMail)
}
