/// Splits a product's title so that its sizes can be found. It runs for every product that is
/// shown, so it works on Unicode scalars, which is many times faster than on characters.
enum TitleWords {
  /// Numbers and words apart, in lower case. The digits of `XM5` stay with their letters.
  static func all(in title: String) -> [String] {
    // The spaces give every scalar two neighbours before it, and one after.
    let scalars: [Unicode.Scalar] = [" ", " "] + title.unicodeScalars.prefix(300) + [" "]
    var words: [String] = []
    var word = ""
    func endWord() {
      if !word.isEmpty { words.append(word.lowercased()) }
      word = ""
    }

    for index in 2..<scalars.count - 1 {
      let scalar = scalars[index]
      let before = scalars[index - 1]
      let after = scalars[index + 1]
      if scalar == "G", before.isNumber, !scalars[index - 2].isNumber {
        // `5G` is no weight.
        endWord()
        word = "generation"
      } else if isTimesSign(scalar, between: before, after) {
        endWord()
        words.append("x")
      } else if scalar.isLetter || scalar.isNumber || joins(scalar, before, after) {
        if scalar.isLetter, before.isNumber { endWord() }
        word.unicodeScalars.append(scalar)
      } else {
        endWord()
      }
    }
    endWord()
    return joiningFluidOunces(words)
  }

  private static func isTimesSign(
    _ scalar: Unicode.Scalar,
    between before: Unicode.Scalar,
    _ after: Unicode.Scalar
  ) -> Bool {
    if scalar == "×" { return true }
    return (scalar == "x" || scalar == "X") && !before.isLetter && after.isNumber
  }

  /// `1 g/l` is a strength and `10-25` a range, so each stays one word.
  private static func joins(
    _ mark: Unicode.Scalar,
    _ before: Unicode.Scalar,
    _ after: Unicode.Scalar
  ) -> Bool {
    if mark == "/", before.isLetter, after.isLetter { return true }
    return before.isNumber && after.isNumber && ".,-–/".unicodeScalars.contains(mark)
  }

  private static func joiningFluidOunces(_ words: [String]) -> [String] {
    var joined: [String] = []
    for word in words {
      switch (joined.last, word) {
      case ("fl", "oz"), ("fluid", "ounce"), ("fluid", "ounces"): joined[joined.count - 1] = "floz"
      default: joined.append(word)
      }
    }
    return joined
  }
}

extension Unicode.Scalar {
  fileprivate var isNumber: Bool {
    isASCII ? ("0"..."9").contains(self) : properties.numericType != nil
  }

  fileprivate var isLetter: Bool {
    if isASCII { return ("a"..."z").contains(self) || ("A"..."Z").contains(self) }
    return properties.isAlphabetic || properties.generalCategory == .nonspacingMark
  }
}
