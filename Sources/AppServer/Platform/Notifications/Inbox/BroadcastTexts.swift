import API
import Accounts
import Localization
import Service

/// What the administrator wrote, in each language that they gave.
struct BroadcastTexts: Sendable {
  struct Text {
    var title: String
    var body: String
  }

  private let original: Text
  private var translations: [Language: Text] = [:]

  init(_ request: BroadcastRequest) throws {
    original = try Text(
      title: Self.checked(title: request.title, field: "title"),
      body: Self.checked(body: request.body, field: "body")
    )
    translations[.it] = try Text(
      title: Self.checked(title: request.italianTitle ?? original.title, field: "italianTitle"),
      body: Self.checked(body: request.italianBody ?? original.body, field: "italianBody")
    )
    for (code, given) in request.translations ?? [:] {
      let language = try (Language(rawValue: code) ?? .unknown).checked("translations")
      let field = "translations.\(code)"
      translations[language] = try Text(
        title: Self.checked(title: given.title ?? original.title, field: "\(field).title"),
        body: Self.checked(body: given.body ?? original.body, field: "\(field).body")
      )
    }
  }

  func text(in language: Language) -> Text { translations[language] ?? original }

  private static func checked(title: String, field: String) throws -> String {
    try FieldRules.line(title, field: field, limit: 200)
  }

  private static func checked(body: String, field: String) throws -> String {
    try body.checked(field, length: 1...2000)
  }
}
