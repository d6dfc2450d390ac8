import API
import Foundation
import HTTPClient
import Service

struct KomgaBook: Decodable {
  struct Metadata: Decodable {
    let title: String?
    let number: String
    let releaseDate: Day?
  }

  struct Progress: Decodable {
    let completed: Bool
    let readDate: Date
    let lastModified: Date
  }

  let seriesId: String
  let seriesTitle: String
  let metadata: Metadata
  let readProgress: Progress
}

/// Asks a user's Komga, which must be 1.20 or later, for the books that they have read.
struct KomgaClient: Sendable {
  struct BookPage: Decodable {
    let content: [SkippableRow<KomgaBook>]
    let last: Bool
  }

  let http: HTTPClient
  let url: String
  let key: String

  /// The most recently read first. Throws a 422 that names the field which is likely at fault.
  func readBooks(page: Int, size: Int) async throws -> BookPage {
    let order = "sort=readProgress.lastModified,desc&sort=name"
    let request = HTTPRequest(
      method: "POST",
      url: "\(url)/api/v1/books/list?page=\(page)&size=\(size)&\(order)",
      trust: .guarded,
      headers: [
        "X-API-Key": key, "Content-Type": "application/json", "Accept": "application/json",
      ],
      body: Array(#"{"condition": {"readStatus": {"operator": "is", "value": "READ"}}}"#.utf8),
      timeout: .seconds(20),
      bodyLimit: 16 << 20,
      followsRedirects: false
    )
    let response: HTTPResponse
    do {
      response = try await http.send(request)
    } catch {
      try Task.checkCancellation()
      throw Problem(422, "komga-failed", .komgaUnreachable, detail: "\(error)", field: "url")
    }
    guard ![401, 403].contains(response.status) else {
      throw Problem(422, "komga-failed", .komgaKeyRefused, field: "apiKey")
    }
    guard response.status == 200,
      let books = try? JSON.decode(BookPage.self, from: Data(response.body))
    else {
      throw Problem(422, "komga-failed", .notKomgaReply(status: response.status), field: "url")
    }
    return books
  }

}
