import API
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

extension MagpieClient {
  func request(
    for route: RouteInfo,
    path: [String],
    input: some Payload,
    page: PageQuery?
  ) throws -> URLRequest {
    var query = try page.map(Query.encode) ?? [:]
    var body: (data: Data, type: String)?
    switch route.input {
    case .none:
      break
    case .query:
      query.merge(try Query.encode(input)) { $1 }
    case .json:
      body = (try JSON.encode(input), "application/json")
    case .form:
      let parts = try required(input as? any WrappedInput).parts
      body = (Data(Self.queryText(try Query.encode(parts.fields)).utf8), parts.contentType)
    case .upload:
      let parts = try required(input as? any WrappedInput).parts
      query.merge(try Query.encode(parts.fields)) { $1 }
      body = (parts.data, parts.contentType)
    }
    var values = path[...]
    let segments = route.segments.map {
      if case .literal(let word) = $0 { word } else { Self.escaped(values.popFirst() ?? "") }
    }
    let target =
      "/" + segments.joined(separator: "/") + (query.isEmpty ? "" : "?" + Self.queryText(query))
    guard let url = URL(string: address.appending(path: RouteInfo.prefix).absoluteString + target)
    else {
      throw URLError(.badURL)
    }
    var request = URLRequest(url: url, timeoutInterval: TimeInterval(route.deadline + 30))
    request.httpMethod = route.method.rawValue
    request.httpBody = body?.data
    request.httpShouldHandleCookies = false
    request.setValue(body?.type, forHTTPHeaderField: "Content-Type")
    return request
  }

  private static func queryText(_ fields: [String: String]) -> String {
    fields.sorted { $0.key < $1.key }.map { "\(escaped($0.key))=\(escaped($0.value))" }.joined(
      separator: "&"
    )
  }

  private static func escaped(_ text: String) -> String {
    text.addingPercentEncoding(
      withAllowedCharacters: .alphanumerics.union(CharacterSet(charactersIn: "-._~"))
    ) ?? text
  }
}
