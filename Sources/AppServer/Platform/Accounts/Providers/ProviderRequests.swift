import API
import Foundation
import HTTPClient

typealias FormFields = [(name: String, value: String)]

/// Escapes all but the unreserved characters, which suits a query, a fragment and a form body
/// alike.
func formEncoded(_ fields: FormFields) -> String {
  fields.map { "\($0.name.formEscaped)=\($0.value.formEscaped)" }.joined(separator: "&")
}

extension String {
  var formEscaped: String {
    let unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"
    return addingPercentEncoding(withAllowedCharacters: CharacterSet(charactersIn: unreserved))
      ?? ""
  }
}

extension HTTPRequest {
  static func provider(_ url: String, query: FormFields = []) -> HTTPRequest {
    HTTPRequest(
      url: query.isEmpty ? url : "\(url)?\(formEncoded(query))",
      trust: .trusted,
      headers: ["Accept": "application/json"],
      timeout: .seconds(8),
      bodyLimit: 1 << 20
    )
  }

  static func provider(_ url: String, form: FormFields) -> HTTPRequest {
    var request = provider(url)
    request.method = "POST"
    request.headers["Content-Type"] = "application/x-www-form-urlencoded"
    request.body = Array(formEncoded(form).utf8)
    return request
  }
}

extension HTTPSending {
  /// A provider's JSON answer. Its refusal is the caller's 401; its outage is a 502.
  func ask<Reply: Decodable>(_ request: HTTPRequest) async throws -> Reply {
    let response: HTTPResponse
    do { response = try await send(request) } catch {
      throw Problem.providerUnavailable(error.description)
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    if [400, 401].contains(response.status) {
      // OAuth's error is a code, and Facebook's an object.
      let error = (try? decoder.decode(JSONValue.self, from: Data(response.body)))?["error"]
      let reason = error?.text ?? error?["message"]?.text
      throw Problem.signInRefused(
        "The provider refused the sign-in (\(reason?.prefix(200) ?? "no reason given"))."
      )
    }
    guard response.isSuccess, let reply = try? decoder.decode(Reply.self, from: Data(response.body))
    else {
      throw Problem.providerUnavailable(
        "It gave an unexpected answer with status \(response.status)."
      )
    }
    return reply
  }
}

extension Problem {
  static func signInRefused(_ detail: String) -> Problem {
    Problem(401, "sign-in-refused", .signInRefused, detail: detail)
  }

  static func providerUnavailable(_ cause: String) -> Problem {
    Problem(
      502,
      "provider-unavailable",
      .providerUnavailable,
      detail: "The sign-in provider cannot be used now. \(cause)"
    )
  }
}
