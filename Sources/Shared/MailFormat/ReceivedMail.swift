import CGMime

/// An e-mail, as GMime decodes it.
public struct ReceivedMail: Sendable {
  public let senderName: String
  public let senderAddress: String
  public let subject: String
  /// In the sender's time zone.
  public let day: (year: Int, month: Int, day: Int)?
  public let text: String?
  public let html: String?

  /// The messages of an `.eml` file or a mailbox, and those attached to them. Nil where one has
  /// more header fields and parts than can be read in little memory.
  public static func all(in bytes: [UInt8], limit: Int) -> [ReceivedMail]? {
    let byteOrderMark = "\u{feff}".utf8
    let trimmed = bytes.drop { byte in byte <= UInt8(ascii: " ") || byteOrderMark.contains(byte) }
    guard let bounded = BoundedMail(Array(trimmed)) else { return nil }
    let content = bounded.bytes.map(CChar.init(truncatingIfNeeded:))
    var mails: [ReceivedMail] = []
    withUnsafeMutablePointer(to: &mails) { list in
      read_mail(
        content,
        content.count,
        limit,
        { fields, list in
          guard let fields else { return }
          list?.assumingMemoryBound(to: [ReceivedMail].self).pointee.append(
            ReceivedMail(fields.pointee)
          )
        },
        list
      )
    }
    return mails
  }

  private init(_ fields: mail_fields) {
    func string(_ text: UnsafePointer<CChar>?) -> String? { text.map { String(cString: $0) } }
    senderName = string(fields.sender_name) ?? ""
    senderAddress = string(fields.sender_address) ?? ""
    subject = string(fields.subject) ?? ""
    day = fields.year == 0 ? nil : (Int(fields.year), Int(fields.month), Int(fields.day))
    text = string(fields.text)
    html = string(fields.html)
  }
}
