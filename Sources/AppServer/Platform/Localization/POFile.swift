import CGettextPO
import Foundation
import Synchronization

/// The finished translations in a `.po` file, as gettext's own library reads them.
struct POFile {
  struct Entry {
    let context: String?
    let english: String
    /// One text, or one for each of the language's plural forms.
    let translations: [String]
  }

  /// The library's parser keeps its state in global variables.
  private static let parserLock = Mutex(())
  private static let webAppFolder = "Sources/Gateway/Web/"

  let pluralForms: String?
  /// Without the texts that only the web app shows.
  let entries: [Entry]

  /// Nil for a file that cannot be read. The library's complaint goes to the standard error.
  static func read(at path: String) -> POFile? {
    parserLock.withLock { _ in
      var handler = po_xerror_handler(
        xerror: { _, _, path, line, _, _, complaint in report(complaint, in: path, at: line) },
        xerror2: { _, _, path, line, _, _, complaint, _, _, _, _, _, _ in
          report(complaint, in: path, at: line)
        }
      )
      guard let file = po_file_read_v3(path, &handler) else { return nil }
      defer { po_file_free(file) }
      return POFile(pluralForms: pluralForms(in: file), entries: entries(in: file))
    }
  }

  private static func pluralForms(in file: po_file_t) -> String? {
    guard let header = po_file_domain_header(file, nil),
      let field = po_header_field(header, "Plural-Forms")
    else { return nil }
    defer { free(field) }
    return String(cString: field)
  }

  private static func entries(in file: po_file_t) -> [Entry] {
    let iterator = po_message_iterator(file, nil)
    defer { po_message_iterator_free(iterator) }
    var entries: [Entry] = []
    while let message = po_next_message(iterator) {
      let isCurrent = po_message_is_obsolete(message) == 0 && po_message_is_fuzzy(message) == 0
      guard isCurrent, !isOnlyInWebApp(message) else { continue }
      let translations = translations(of: message)
      guard !translations.contains("") else { continue }
      entries.append(
        Entry(
          context: po_message_msgctxt(message).map { String(cString: $0) },
          english: String(cString: po_message_msgid(message)),
          translations: translations
        )
      )
    }
    return entries
  }

  private static func translations(of message: po_message_t) -> [String] {
    var forms: [String] = []
    while let form = po_message_msgstr_plural(message, Int32(forms.count)) {
      forms.append(String(cString: form))
    }
    return forms.isEmpty ? [String(cString: po_message_msgstr(message))] : forms
  }

  private static func isOnlyInWebApp(_ message: po_message_t) -> Bool {
    var index: Int32 = 0
    while let position = po_message_filepos(message, index) {
      guard String(cString: po_filepos_file(position)).hasPrefix(webAppFolder) else { return false }
      index += 1
    }
    return index > 0
  }
}

private func report(
  _ complaint: UnsafePointer<CChar>?,
  in path: UnsafePointer<CChar>?,
  at line: Int
) {
  let place = path.map { "\(String(cString: $0)):\(line)" } ?? "A catalogue"
  let text = complaint.map { String(cString: $0) } ?? "cannot be read"
  FileHandle.standardError.write(Data("\(place): \(text)\n".utf8))
}
