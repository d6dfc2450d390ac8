import API
import Database
import Localization

enum BuiltInCategory: String, CaseIterable, SQLValue {
  case music, video, shopping, tech, other

  var name: LocalizedText {
    switch self {
    case .music: LocalizedText("Music", context: "subscription category")
    case .video: LocalizedText("Movies & TV", context: "subscription category")
    case .shopping: LocalizedText("Shopping", context: "subscription category")
    case .tech: LocalizedText("Tech", context: "subscription category")
    case .other: LocalizedText("Other", context: "subscription category")
    }
  }

  /// By its name in any language, since a file may come from a user with another.
  static func named(_ name: String) -> BuiltInCategory? {
    let locales = UserLocale.all(startingWith: .en)
    return allCases.first { category in
      locales.contains { category.name.text(in: $0).lowercased() == name.lowercased() }
    }
  }
}
