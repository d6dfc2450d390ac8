/// Finds the encoding that a page names for itself.
enum PageEncoding {
  private static let bytesSearchedForMetaTag = 16384
  private static let longestMetaTag = 200

  /// The header counts before the meta tag.
  static func label(of bytes: [UInt8], contentType: String?) -> TextEncoding? {
    if let contentType, let named = charset(in: Bytes(contentType.utf8)) { return named }
    let head = bytes.prefix(bytesSearchedForMetaTag)
    for start in head.indices where head[start].is("<") && head.has("<meta", at: start) {
      let tag = head[start...].prefix(longestMetaTag).prefix { !$0.is(">") }
      if let named = charset(in: tag) { return named }
    }
    return nil
  }

  private static func charset(in text: Bytes) -> TextEncoding? {
    guard let value = Bytes(text.map(\.lowercased)).after("charset") else { return nil }
    let name = value.drop(while: " =\"'".utf8.contains).prefix { byte in
      byte.isLetter || byte.isDigit || byte.is("-") || byte.is("_")
    }
    return TextEncoding(label: name.string)
  }
}
