import API
import Foundation

/// Writes an agenda as RFC 5545. Times are in UTC, so no time zone needs describing.
enum ICalendar {
  private static let lineLimit = 75

  static func text(of items: [AgendaItem], publicURL: String, now: Date) -> String {
    let opening = [
      "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Magpie//Agenda//EN", "NAME:Magpie",
      "X-WR-CALNAME:Magpie",
      "REFRESH-INTERVAL;VALUE=DURATION:PT6H", "X-PUBLISHED-TTL:PT6H",
    ]
    let lines =
      opening + items.flatMap { event($0, publicURL: publicURL, now: now) } + ["END:VCALENDAR"]
    return lines.map(folded).joined()
  }

  private static func event(_ item: AgendaItem, publicURL: String, now: Date) -> [String] {
    var lines = ["BEGIN:VEVENT", "UID:\(escaped(item.id))@magpie", "DTSTAMP:\(compact(now))"]
    if let start = item.startsAt {
      lines.append("DTSTART:\(compact(start))")
      if let end = item.endsAt, end > start { lines.append("DTEND:\(compact(end))") }
    } else {
      lines += [
        "DTSTART;VALUE=DATE:\(compact(item.date))",
        "DTEND;VALUE=DATE:\(compact(item.date.advanced(by: 1)))",
      ]
    }
    lines.append("SUMMARY:\(escaped(item.title))")
    if let detail = item.detail { lines.append("DESCRIPTION:\(escaped(detail))") }
    if let link = URL(string: publicURL + item.path) { lines.append("URL:\(link.absoluteString)") }
    // A renewal or a release date is a reminder, and should not mark its owner as busy.
    return lines + ["CATEGORIES:\(escaped(item.kind))", "TRANSP:TRANSPARENT", "END:VEVENT"]
  }

  private static func compact(_ day: Day) -> String { day.description.filter { $0 != "-" } }
  private static func compact(_ time: Date) -> String {
    time.rfc3339(decimals: 0).filter { $0 != "-" && $0 != ":" }
  }

  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar {
      case "\\", ";", ",": "\\\(scalar)"
      case "\n": "\\n"
      case "\0"..."\u{1F}", "\u{7F}": ""
      default: String(scalar)
      }
    }.joined()
  }

  /// The limit counts bytes, and a break must not fall inside a character.
  private static func folded(_ line: String) -> String {
    var result = ""
    var length = 0
    for scalar in line.unicodeScalars {
      if length + scalar.utf8.count > lineLimit {
        result += "\r\n "
        length = 1
      }
      result.unicodeScalars.append(scalar)
      length += scalar.utf8.count
    }
    return result + "\r\n"
  }
}
