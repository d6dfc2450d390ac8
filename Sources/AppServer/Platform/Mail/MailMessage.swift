import API
import Foundation
import MailFormat

/// A plain-text mail. There is no HTML part, so nothing in a title or a name can become markup.
public struct MailMessage: Codable, Sendable {
  public var recipient: EmailAddress
  public var subject: String
  public var text: String
  /// Stays the same across retries, so that a mail program can drop a duplicate.
  public var id: UUID
  /// WebP, shown under the text.
  public var picture: Data?

  public init(to recipient: EmailAddress, subject: String, text: String, id: UUID = UUID()) {
    self.recipient = recipient
    self.subject = subject
    self.text = text
    self.id = id
  }

  /// The message as RFC 5322 lays it out, in 7-bit lines.
  public func encoded(from sender: EmailAddress, at date: Date) -> [UInt8] {
    var mail = OutgoingMail()
    mail.senderName = "Magpie"
    mail.senderAddress = sender.description
    mail.recipient = recipient.description
    mail.subject = subject
    mail.messageID = "\(id.uuidString.lowercased())@\(sender.domain)"
    mail.text = text
    mail.webPPicture = picture
    return mail.encoded(at: date)
  }

}
