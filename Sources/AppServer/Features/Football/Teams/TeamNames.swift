import Foundation

/// Reduces the many spellings of a club's name to one key. It never guesses from likeness, because
/// "Manchester City" and "Manchester United" are more alike than "Wolves" and "Wolverhampton
/// Wanderers".
struct TeamNames: Sendable {
  private static let legalForms = Set(
    """
    fc afc cf sc ac as ss ssc us acf cfc bc sv tsv tsg vfb vfl fsv bsc spvgg dsc ssv
    cd ud rcd rc sd ca ogc aj sco hsc calcio club de and
    """.split(whereSeparator: \.isWhitespace).map(String.init)
  )
  private static let abbreviations = [
    "utd": "united", "man": "manchester", "ein": "eintracht", "saint": "st", "bor": "borussia",
  ]
  private static let builtIn = table(ClubSynonyms.pairs) { $0 }

  private let own: [String: String]

  init(synonyms: [(String, String)] = []) {
    own = Self.table(synonyms) { Self.builtIn[$0] ?? $0 }
  }

  func key(of name: String) -> String {
    let stem = Self.stem(of: name)
    let key = Self.builtIn[stem] ?? stem
    return own[key] ?? key
  }

  /// Tells whether a text has one of the names of the team with this key.
  func finder(of key: String) -> (String) -> Bool {
    let spellings = [key] + (Array(Self.builtIn.keys) + own.keys).filter { self.key(of: $0) == key }
    return { text in
      let words = " \(Self.stem(of: text)) "
      return spellings.contains { words.contains(" \($0) ") }
    }
  }

  private static func table(
    _ pairs: [(String, String)],
    resolve: (String) -> String
  ) -> [String: String] {
    var table: [String: String] = [:]
    for (synonym, name) in pairs { table[resolve(stem(of: synonym))] = resolve(stem(of: name)) }
    return table
  }

  private static func stem(of name: String) -> String {
    var words = name.plainWords.map { word in abbreviations[word] ?? word }
    guard !words.isEmpty else { return name }
    // A last 2 is a reserve side; other numbers are founding years, or the "1." of German clubs.
    if words.last == "2" { words[words.count - 1] = "ii" }
    let distinctive = words.filter { word in !legalForms.contains(word) && Int(word) == nil }
    var stem = (distinctive.isEmpty ? words : distinctive).joined(separator: " ")
    // "Koeln" and "Köln" are one club.
    for umlaut in ["ae", "oe", "ue"] { stem.replace(umlaut, with: umlaut.prefix(1)) }
    return stem
  }
}

extension String {
  /// In lower case, without accents or punctuation.
  var plainWords: [String] {
    let decomposed = decomposedStringWithCompatibilityMapping.lowercased().replacing(
      "ß",
      with: "ss"
    )
    let kept = decomposed.unicodeScalars.filter { scalar in
      let isAccent = scalar.properties.generalCategory == .nonspacingMark
      return !isAccent && !"'’.".unicodeScalars.contains(scalar)
    }
    let words = String(String.UnicodeScalarView(kept)).split { !$0.isLetter && !$0.isNumber }
    return words.map(String.init)
  }
}
