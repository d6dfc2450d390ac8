import CGMime
import Foundation

/// A plain-text e-mail for GMime to lay out.
public struct OutgoingMail: Sendable {
  public var senderName = ""
  public var senderAddress = ""
  public var recipient = ""
  public var subject = ""
  public var messageID = ""
  public var text = ""
  public var webPPicture: Data?

  public init() {}

  /// The message as RFC 5322 has it, in 7-bit lines.
  public func encoded(at date: Date) -> [UInt8] {
    var copies: [UnsafeMutablePointer<CChar>?] = []
    defer { for copy in copies { free(copy) } }
    func cString(_ text: String) -> UnsafePointer<CChar>? {
      copies.append(strdup(text))
      return UnsafePointer(copies[copies.count - 1])
    }

    return (webPPicture ?? Data()).withUnsafeBytes { picture in
      var fields = outgoing_mail(
        sender_name: cString(senderName),
        sender_address: cString(senderAddress),
        recipient: cString(recipient),
        subject: cString(subjectOnOneLine),
        message_id: cString(messageID),
        text: cString(textWithCRLF),
        picture: picture.isEmpty ? nil : picture.baseAddress,
        picture_size: picture.count,
        time: Int(date.timeIntervalSince1970)
      )
      guard let written = write_mail(&fields) else { return [] }
      defer { free(written) }
      return Array(UnsafeRawBufferPointer(start: written, count: strlen(written)))
    }
  }

  private var subjectOnOneLine: String {
    let breaks: [Unicode.GeneralCategory] = [.control, .lineSeparator, .paragraphSeparator]
    let scalars = subject.unicodeScalars.map { scalar in
      breaks.contains(scalar.properties.generalCategory) ? " " : scalar
    }
    // GMime leaves a "=?" as it is, and a mail program would then decode what follows. The word
    // joiner parts the two, and is invisible.
    return String(String.UnicodeScalarView(scalars)).replacingOccurrences(
      of: "=?",
      with: "=\u{2060}?",
      options: .literal
    )
  }

  private var textWithCRLF: String {
    text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
      .joined(separator: "\r\n")
  }
}
