import Database
import Foundation

/// The broadest part of a product's category path.
struct Category {
  let name: String

  init?(path: String) {
    let separator = Array(" > ".utf8)
    let bytes = Array(path.utf8)
    let end = bytes.indices.first { bytes[$0...].starts(with: separator) } ?? bytes.count
    guard let first = String(decoding: bytes[..<end], as: UTF8.self).storable(80) else {
      return nil
    }
    name = first
  }

  /// The same for every spelling of the name, and free of commas, so that a query can list several.
  var id: String {
    name.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).split {
      !$0.isLetter && !$0.isNumber
    }
    .joined(separator: "-")
  }
}
