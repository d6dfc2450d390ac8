import API
import Foundation
import HTTPClient
import Runtime
import Service

/// Reads a user's Grocy through its API.
struct GrocyInstance {
  private let base: String
  private let key: String
  private let http: HTTPClient

  init(_ request: GrocyImport, http: HTTPClient) throws {
    var base = try request.url.checked("url", length: 1...2000)[...]
    for ending in ["/", "/stockoverview", "/api"] where base.hasSuffix(ending) {
      base.removeLast(ending.count)
    }
    self.base = String(base)
    key = try request.apiKey.checked("apiKey", length: 1...200)
    self.http = http
  }

  /// The replies by path, as `GrocyData` reads them. Older releases lack some of the tables.
  func replies() async throws -> Data {
    guard let overview = try await get(GrocyData.overview) else {
      throw Problem.invalid("url", "must be the address of a Grocy instance", .notGrocyAddress)
    }
    var replies = [GrocyData.overview: overview]
    for path in GrocyData.otherPaths { replies[path] = try await get(path) }
    return Data(try JSONSlice.object(replies).bytes())
  }

  private func get(_ path: String) async throws -> JSONSlice? {
    let response: HTTPResponse
    do {
      // A redirect would carry the key to wherever it leads.
      response = try await http.send(
        HTTPRequest(
          url: "\(base)/api/\(path)",
          trust: .guarded,
          headers: ["GROCY-API-KEY": key, "Accept": "application/json"],
          timeout: .seconds(12),
          followsRedirects: false
        )
      )
    } catch {
      throw Problem(
        422,
        "unreachable",
        .grocyUnreachable,
        detail: "Grocy cannot be reached. \(error)",
        field: "url"
      )
    }
    switch response.status {
    case 200:
      guard let reply = try? JSONSlice(Spool(response.body)), reply.isList else { return nil }
      return reply
    case 400, 404: return nil
    case 401, 403: throw Problem.invalid("apiKey", "was refused by Grocy", .grocyKeyRefused)
    case 300..<400:
      throw Problem.invalid(
        "url",
        "redirects; give the address that it leads to",
        .addressRedirects
      )
    default:
      throw Problem(
        422,
        "unreachable",
        .grocyStatus(status: response.status, path: path),
        field: "url"
      )
    }
  }
}
