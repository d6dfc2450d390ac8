import API
import Compression
import FoundationEssentials
import HTTPServer

extension ServedResponse {
  /// Below this, gzip saves less than a packet.
  private static let smallestWorthCompressing = 1400

  static func problem(_ problem: Problem) -> ServedResponse {
    var headers = [("Content-Type", "application/problem+json"), ("Cache-Control", "no-store")]
    if let seconds = problem.retryAfter { headers.append(("Retry-After", String(seconds))) }
    return ServedResponse(
      status: problem.status,
      headers: headers,
      body: .bytes(Array((try? JSON.encode(problem)) ?? Data()))
    )
  }

  static func wrongMethod(allowed: [String]) -> ServedResponse {
    let methods = allowed.joined(separator: ", ")
    var response = problem(
      Problem(
        405,
        "method-not-allowed",
        .malformedRequest,
        detail: "This address takes \(methods)."
      )
    )
    response.headers.append(("Allow", methods))
    return response
  }

  mutating func compressIfWorthIt(for request: ServedRequest) {
    guard case .bytes(let bytes) = body, bytes.count >= Self.smallestWorthCompressing,
      request.acceptsGzip,
      headers.contains(where: { $0 == ("Content-Type", "application/json") }),
      !headers.contains(where: { $0.name == "Content-Encoding" }),
      let packed = try? Gzip.compress(bytes, level: 1)
    else { return }
    body = .bytes(packed)
    headers += [("Content-Encoding", "gzip"), ("Vary", "Accept-Encoding")]
  }
}

extension ServedRequest {
  var acceptsGzip: Bool {
    guard let choices = headers["accept-encoding"]?.split(separator: ",") else { return false }
    return choices.contains { choice in
      // Such as `gzip;q=0.5`, where a quality of 0 refuses it.
      let parts = choice.split(whereSeparator: "; =".contains)
      let isRefused = parts.count >= 3 && Double(parts[2]) == 0
      return parts.first == "gzip" && !isRefused
    }
  }
}
