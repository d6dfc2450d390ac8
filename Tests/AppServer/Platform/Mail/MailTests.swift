import Foundation
import HTTPClient
import Mail
import TestSupport
import Testing

@Suite struct MailTests {
  @Test(arguments: [
    (" Name+tag@Example.COM ", "name+tag@example.com"),
    ("o'neil@mail.example", "o'neil@mail.example"),
  ])
  func addressesAreKeptInLowerCase(text: String, expected: String) {
    #expect(EmailAddress(text)?.description == expected)
  }

  @Test(arguments: [
    "", "a", "a@", "@b.c", "a@b@c", "a b@c.d", "a@b.c\r\nBcc: d@e.f", "a@b.c\n", "<a@b.c>",
    "a..b@c.d", "a@b.",
    "a@b,c.d", "è@b.c",
  ])
  func refusesWhatIsNoAddress(text: String) {
    #expect(EmailAddress(text) == nil)
  }

  @Test func anySubjectAndTextArriveAsWrittenAndAddNoHeader() async throws {
    let smtp = try await SMTPServer()
    let server = try MailServer(url: #require(smtp.settings["MAGPIE_SMTP_URL"]), startTLS: .never)
    let (client, sender) = (HTTPClient(), try #require(EmailAddress("magpie@example.com")))
    var random = SeededRandom(seed: 7)
    let pieces = [
      "a", "b c", "è", "€", "🎉", "=?utf-8?B?QQ==?=", "\nBcc: other@example.com", "\n.\n", "<b>",
    ]
    for index in 0..<25 {
      let text = "x" + (0..<random.int(0...30)).map { _ in random.pick(pieces) }.joined() + "x"
      let recipient = try #require(EmailAddress("user\(index)@example.com"))
      let message = MailMessage(to: recipient, subject: text, text: text).encoded(
        from: sender,
        at: Date()
      )
      try await client.sendMail(message, from: "\(sender)", to: ["\(recipient)"], through: server)
      let mail = try await smtp.mail(to: "\(recipient)")
      let visibleSubject = mail.subject.unicodeScalars.filter { $0 != "\u{2060}" }
      #expect(String(visibleSubject) == text.replacing("\n", with: " "))
      #expect(mail.text.replacing("\r\n", with: "\n") == text)
      #expect(!mail.headers.contains("Bcc"))
    }
  }
}
