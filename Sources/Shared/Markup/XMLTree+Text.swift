extension XMLTree {
  /// For a document that is text already, whatever encoding its declaration names.
  public init(decoded text: String) throws(XMLError) {
    var bytes = text.utf8.drop(while: \.isBlank)
    if bytes.starts(with: "<?xml ".utf8) {
      bytes = bytes.drop { $0 != UInt8(ascii: ">") }.dropFirst()
    }
    try self.init(parsing: Array(bytes))
  }
}
