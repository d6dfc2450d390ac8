import Markup

/// The flags that scripts keep under keys such as `inStock` and `is_out_of_stock`.
enum ScriptStock {
  /// Nil unless all flags agree, because nothing tells which product or variant a flag belongs to.
  static func isAvailable(in scripts: [Element]) -> Bool? {
    var flags: Set<Bool> = []
    var keysLeft = 500
    for script in scripts {
      let body = script.body
      var rest = body
      while keysLeft > 0, flags.count < 2, let tail = rest.after("tock") {
        keysLeft -= 1
        rest = tail
        if let flag = flag(key: body[..<tail.startIndex].suffix(14), followedBy: tail) {
          flags.insert(flag)
        }
      }
    }
    return flags.count == 1 ? flags.first : nil
  }

  private static func flag(key: Bytes, followedBy tail: Bytes) -> Bool? {
    let letters = Bytes(key.filter(\.isLetter))
    let meansInStock = letters.suffix(7).is("instock")
    let rest = tail.prefix(16).drop { "\"'\\ ".utf8.contains($0) }
    guard meansInStock || letters.suffix(10).is("outofstock"), rest.begins(":") else { return nil }
    let value = rest.drop { ":\"'\\ [".utf8.contains($0) }.prefix { $0.isLetter || $0.isDigit }
    if value.is("true") || value.is("1") { return meansInStock }
    return value.is("false") || value.is("0") ? !meansInStock : nil
  }
}
