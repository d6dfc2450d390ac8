import Database
import HTTPClient
import Localization
import Runtime

/// How one attempt ended. Reasons are shown to the user, so they never hold an address or a token.
enum DeliveryOutcome: Sendable {
  case delivered
  /// Worth another attempt, not sooner than `after` seconds if the service said so.
  case retry(LocalizedText, after: Double? = nil)
  /// This message will never be accepted.
  case rejected(LocalizedText)
  /// The destination no longer exists.
  case gone(LocalizedText)

  var isDelivered: Bool { failure == nil }

  var failure: LocalizedText? {
    switch self {
    case .delivered: nil
    case .retry(let reason, _), .rejected(let reason), .gone(let reason): reason
    }
  }
}

extension DeliveryOutcome {
  /// What HTTP itself makes of a status. `detail` and `wait` come from the service's own error
  /// body.
  init(
    _ response: HTTPResponse,
    from service: some TextArgument,
    detail: String? = nil,
    wait: Double? = nil
  ) {
    let status = response.status
    let explanation = detail?.withoutNUL.clipped(toBytes: 200)
    let reason =
      if let explanation {
        LocalizedText(
          "{service} answered {status}: {explanation}",
          ["service": service, "status": status, "explanation": explanation]
        )
      } else {
        LocalizedText("{service} answered {status}.", ["service": service, "status": status])
      }
    switch status {
    case 200..<300: self = .delivered
    case 408, 425, 429, 500...:
      self = .retry(
        reason,
        after: [wait, response.retryAfter.map(Double.init)].compactMap { $0 }.max()
      )
    case 410: self = .gone(reason)
    default: self = .rejected(reason)
    }
  }

  init(_ error: any Error) {
    // These are libcurl's or the mail server's own words.
    let reason = LocalizedText(verbatim: "\(error)")
    switch error {
    case HTTPError.addressRefused, HTTPError.invalidRequest, HTTPError.tooLarge:
      self = .rejected(reason)
    case let error as MailError where error.isPermanent: self = .rejected(reason)
    default: self = .retry(reason)
    }
  }
}
