import API
import Foundation
import Imports
import MailFormat
import Money

/// An e-mail as its first sender wrote it, also where someone has forwarded it since.
struct OriginalMail {
  private static let forwardMark = TextPattern(#"(?i)^\s*(?:(?:fwd?|wg|tr|i|rv|enc)\s?:\s*)+"#)
  private static let quotedSender = TextPattern(#"^\*?(?:From|Von|De|Da|Van) ?:\*?\s(.*@.*)"#)
  private static let quotedDate = TextPattern(
    #"^\*?(?:Date|Sent|Datum|Gesendet|Envoyé|Data|Inviato|Fecha|Enviad[oa](?: el| em)?|Verzonden)"#
      + #" ?:\*?\s(?:(?:On|Am|Le|Il|El|Em|Op) )?(.+)"#
  )
  private static let address = TextPattern(#"[\w.+-]{1,64}@[\w.-]{1,255}"#)
  private static let quotation = TextPattern(#"["“„«][^"“”»]{0,200}["“”»]"#)

  private(set) var senderName: String
  private(set) var senderAddress: String
  private(set) var date: Day?
  /// Without what it quotes, which is a product's name and may hold any word.
  let subject: String
  /// The HTML and the plain text, which often say the same.
  let bodies: [String]

  init(_ mail: ReceivedMail, options: ImportOptions) {
    senderName = String(mail.senderName.prefix(300))
    senderAddress = String(mail.senderAddress.prefix(300))
    date = mail.day.flatMap { Day(year: $0.year, month: $0.month, day: $0.day) }
    let written = String(mail.subject.prefix(300))
    let unmarked = Self.forwardMark.replaced(in: written, with: "")
    subject = Self.quotation.replaced(in: unmarked, with: "")
    bodies = [mail.html.map(MailText.of(html:)), mail.text.map(MailText.of(plain:))]
      .compactMap(\.self)
    if unmarked != written { takeQuotedHeader(options: options) }
  }

  /// The parts of the sender's domain, as `mail`, `shop`, `co` and `uk`.
  var domain: [String] {
    let host = senderAddress.lowercased().components(separatedBy: "@").last ?? ""
    return host.components(separatedBy: ".")
  }

  /// The domain's ending. Firms anywhere use `.co`.
  var country: String? {
    domain.last == "co" && !domain.suffix(2).contains("com") ? nil : domain.last
  }

  /// Of a chain of forwards, the last header is the oldest.
  private mutating func takeQuotedHeader(options: ImportOptions) {
    for body in bodies.reversed() {
      guard let sender = Self.quotedSender.matches(in: String(body.prefix(3000))).last,
        let address = Self.address.first(in: sender.capture)
      else { continue }
      let name = sender.capture[..<address.range.lowerBound].prefix { !"<[".contains($0) }
      senderName = name.trimmingCharacters(in: CharacterSet(charactersIn: " \"*"))
      senderAddress = address.capture
      let header = String(body[sender.range.upperBound...].prefix(600))
      let written = Self.quotedDate.first(in: header)?.capture ?? ""
      date = try? DateFormat([written], options: options).read(written, column: "date")
      return
    }
  }
}
