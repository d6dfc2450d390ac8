import Foundation

extension String {
  /// Without the escapes that OFX has, and that Wallos stores its text with.
  var unescaped: String {
    guard utf8.contains(UInt8(ascii: "&")) else { return self }
    let escapes = [
      ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#039;", "'"), ("&apos;", "'"),
      ("&amp;", "&"),
    ]
    var text = self
    for (escape, character) in escapes { text.replace(escape, with: character) }
    return text
  }
}
