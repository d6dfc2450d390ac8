/// One environment variable: its name, its line in `--help`, and how its text becomes a value.
public struct Setting<Value: Sendable>: Sendable {
  public let help: SettingHelp
  let fallback: Value
  let parse: @Sendable (String) -> Value?

  /// `expects` completes the sentence "… must be", for the error when `parse` gives nil.
  public init(
    _ name: String,
    _ meaning: String,
    default fallback: Value,
    shownAs shownDefault: String,
    expects: String,
    isSecret: Bool = false,
    parse: @escaping @Sendable (String) -> Value?
  ) {
    help = SettingHelp(
      name: name,
      meaning: meaning,
      shownDefault: shownDefault,
      expects: expects,
      isSecret: isSecret
    )
    self.fallback = fallback
    self.parse = parse
  }

  public var name: String { help.name }
}

/// What `--help` and error messages say about a setting, whatever its type.
public struct SettingHelp: Sendable {
  public let name: String
  public let meaning: String
  public let shownDefault: String
  let expects: String
  /// A secret can also be read from the file that `NAME_FILE` names, and is never echoed.
  public let isSecret: Bool

  public static func text(for settings: [SettingHelp]) -> String {
    let entries = settings.map { setting in
      let name = setting.isSecret ? setting.name + "[_FILE]" : setting.name
      return "  \(name)\n      \(setting.meaning) (default: \(setting.shownDefault))"
    }
    return entries.joined(separator: "\n")
  }
}

extension Setting where Value == String? {
  public static func text(
    _ name: String,
    _ meaning: String,
    shownAs shownDefault: String = "none"
  ) -> Setting {
    Setting(name, meaning, default: nil, shownAs: shownDefault, expects: "text") { $0 }
  }

  public static func secret(
    _ name: String,
    _ meaning: String,
    shownAs shownDefault: String = "none"
  ) -> Setting {
    Setting(name, meaning, default: nil, shownAs: shownDefault, expects: "text", isSecret: true) {
      $0
    }
  }
}

extension Setting where Value == String {
  /// The address of an outside service, without a trailing slash.
  public static func address(_ name: String, _ meaning: String, default fallback: String) -> Setting
  {
    Setting(
      name,
      meaning,
      default: fallback,
      shownAs: fallback,
      expects: "an http:// or https:// address"
    ) { text in
      guard text.hasPrefix("http://") || text.hasPrefix("https://") else { return nil }
      return text.hasSuffix("/") ? String(text.dropLast()) : text
    }
  }
}

extension Setting where Value == Bool {
  public static func toggle(_ name: String, _ meaning: String, default fallback: Bool) -> Setting {
    Setting(
      name,
      meaning,
      default: fallback,
      shownAs: fallback ? "on" : "off",
      expects: "on or off"
    ) { text in
      switch text.lowercased() {
      case "on", "true", "yes", "1": true
      case "off", "false", "no", "0": false
      default: nil
      }
    }
  }
}

extension Setting where Value == Int {
  public static func count(
    _ name: String,
    _ meaning: String,
    default fallback: Int,
    in range: ClosedRange<Int>
  ) -> Setting {
    let expects = "a whole number from \(range.lowerBound) to \(range.upperBound)"
    return Setting(name, meaning, default: fallback, shownAs: String(fallback), expects: expects) {
      text in
      guard let number = Int(text), range.contains(number) else { return nil }
      return number
    }
  }
}

extension Setting where Value == Double {
  /// A length of time in seconds. The text may end in `s`, `m`, `h` or `d`.
  public static func seconds(_ name: String, _ meaning: String, default fallback: Double) -> Setting
  {
    let expects = "a number of seconds, or a number followed by m, h or d"
    return Setting(
      name,
      meaning,
      default: fallback,
      shownAs: String(Int(fallback)),
      expects: expects
    ) { text in
      let secondsIn: [Character: Double] = ["s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60]
      let unit = text.last.flatMap { secondsIn[$0] }
      guard let number = Double(unit == nil ? text[...] : text.dropLast()) else { return nil }
      let seconds = number * (unit ?? 1)
      return (0...1e9).contains(seconds) ? seconds : nil
    }
  }
}
