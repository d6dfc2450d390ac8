import HTTPClient

/// How one attempt ended. Reasons are shown to the user, so they never hold an address or a token.
enum DeliveryOutcome: Sendable, Equatable {
  case delivered
  /// Worth another attempt, not sooner than `after` seconds if the service said so.
  case retry(String, after: Double? = nil)
  /// This message will never be accepted.
  case rejected(String)
  /// The destination no longer exists.
  case gone(String)

  var failure: String? {
    switch self {
    case .delivered: nil
    case .retry(let reason, _), .rejected(let reason), .gone(let reason): reason
    }
  }
}

extension DeliveryOutcome {
  /// What HTTP itself makes of a status. `detail` and `wait` come from the service's own error body.
  init(_ response: HTTPResponse, from service: String, detail: String? = nil, wait: Double? = nil) {
    let explanation = detail.map { ": \($0.filter { $0 != "\0" }.clipped(toBytes: 200))" } ?? "."
    let reason = "\(service) answered \(response.status)\(explanation)"
    switch response.status {
    case 200..<300: self = .delivered
    case 408, 425, 429, 500...:
      self = .retry(reason, after: [wait, response.retryAfter.map(Double.init)].compactMap { $0 }.max())
    case 410: self = .gone(reason)
    default: self = .rejected(reason)
    }
  }

  init(_ error: any Error) {
    switch error {
    case HTTPError.addressRefused, HTTPError.invalidRequest, HTTPError.tooLarge: self = .rejected("\(error)")
    case let error as MailError where error.isPermanent: self = .rejected("\(error)")
    default: self = .retry("\(error)")
    }
  }
}
