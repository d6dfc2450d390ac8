import Foundation
import HTTPClient
import Service
import Settings

/// The operator's SearXNG, through its JSON search API.
struct WebSearch: Sendable {
  struct Failure: Error {
    let reason: String
  }

  private struct Reply: Decodable {
    struct Hit: Decodable {
      let url: String?
    }

    let results: [Hit]
  }

  static let settings = [address.help]

  private static let address = Setting<String?>(
    "MAGPIE_SEARXNG_URL",
    "a SearXNG with the JSON format on, to find products at other shops",
    default: nil,
    shownAs: "none",
    expects: "an http:// or https:// address"
  ) { $0.hasPrefix("http://") || $0.hasPrefix("https://") ? .some($0) : .none }

  private let context: Context
  private let address: String

  init?(context: Context) throws {
    guard let address = try context.environment.value(of: Self.address) else { return nil }
    self.context = context
    self.address = address.hasSuffix("/") ? String(address.dropLast()) : address
  }

  /// The hits' addresses, best first.
  func links(for words: String) async throws(Failure) -> [String] {
    // `!` and `:` would choose engines and languages.
    let plain = words.filter { $0.isLetter || $0.isNumber || " -.".contains($0) }
    let query =
      plain.addingPercentEncoding(withAllowedCharacters: CharacterSet(charactersIn: "-.0123456789"))
      ?? ""
    let request = HTTPRequest(
      url: "\(address)/search?q=\(query)&format=json",
      trust: .trusted,
      timeout: .seconds(12),
      bodyLimit: 4 << 20
    )
    guard let response = try? await context.http.send(request) else {
      throw Failure(reason: "SearXNG could not be reached.")
    }
    guard response.status != 403 else {
      throw Failure(
        reason: "SearXNG refused. Its settings.yml must list json under search.formats."
      )
    }
    guard response.isSuccess,
      let reply = try? JSONDecoder().decode(Reply.self, from: Data(response.body))
    else {
      throw Failure(reason: "SearXNG answered \(response.status), without results in JSON.")
    }
    return reply.results.compactMap(\.url)
  }
}
