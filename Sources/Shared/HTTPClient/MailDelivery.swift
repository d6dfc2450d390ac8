import CCurl

/// Whatever can hand a finished message to a mail server: `HTTPClient`, or a stand-in in a test.
public protocol MailSending: Sendable {
  func sendMail(
    _ message: [UInt8],
    from sender: String,
    to recipients: [String],
    through server: MailServer
  )
    async throws(MailError)
}

/// An SMTP server that the operator configured.
public struct MailServer: Sendable {
  public enum StartTLS: Sendable {
    case required, whenOffered, never
  }

  /// `smtp://host:587`, or `smtps://host:465` for TLS from the first byte. It may hold
  /// `user:password@`, and as its path the name to greet with.
  public var url: String
  public var username: String?
  public var password: String?
  public var startTLS: StartTLS
  public var timeout: Duration
  /// The path of the certificates to trust in place of the system's.
  public var trustedCertificates: String?

  public init(
    url: String,
    username: String? = nil,
    password: String? = nil,
    startTLS: StartTLS = .required,
    timeout: Duration = .seconds(30)
  ) {
    self.url = url
    self.username = username
    self.password = password
    self.startTLS = startTLS
    self.timeout = timeout
  }
}

public struct MailError: Error, Sendable, CustomStringConvertible {
  /// The SMTP code with which the server refused, if it did.
  public let code: Int?
  public let description: String

  public init(code: Int?, description: String) {
    self.code = code
    self.description = description
  }

  /// Sending the same message again will not help.
  public var isPermanent: Bool { (code ?? 0) >= 500 }
}

extension HTTPClient: MailSending {
  /// `message` is complete, with headers and CRLF line ends. libcurl escapes leading dots.
  public func sendMail(
    _ message: [UInt8],
    from sender: String,
    to recipients: [String],
    through server: MailServer
  )
    async throws(MailError)
  {
    for address in recipients + [sender]
    where address.unicodeScalars.contains(where: { $0 <= " " || $0 == "<" || $0 == ">" }) {
      throw MailError(code: nil, description: "\(address.debugDescription) is not a mail address.")
    }
    try await converse(with: server) { transfer in
      transfer.set(CURLOPT_MAIL_FROM, "<\(sender)>")
      transfer.set(CURLOPT_MAIL_RCPT, recipients.map { "<\($0)>" })
      transfer.stream(message)
    }
  }

  /// Connects and signs in, and sends nothing.
  public func greet(_ server: MailServer) async throws(MailError) {
    try await converse(with: server) { $0.set(CURLOPT_CUSTOMREQUEST, "NOOP") }
  }

  private func converse(
    with server: MailServer,
    prepare: (Transfer) -> Void
  ) async throws(MailError) {
    var reply = 0
    var words: String?
    do throws(HTTPError) {
      let transfer = try Transfer(url: server.url, protocols: "smtp,smtps", timeout: server.timeout)
      defer {
        reply = transfer.status
        words = transfer.refusingReply
      }
      transfer.keepRefusingReply()
      if let file = server.trustedCertificates { transfer.set(CURLOPT_CAINFO, file) }
      let security =
        switch server.startTLS {
        case .required: CURLUSESSL_ALL
        case .whenOffered: CURLUSESSL_TRY
        case .never: CURLUSESSL_NONE
        }
      transfer.set(CURLOPT_USE_SSL, Int(security.rawValue))
      if let username = server.username { transfer.set(CURLOPT_USERNAME, username) }
      if let password = server.password { transfer.set(CURLOPT_PASSWORD, password) }
      // Closing a kept SMTP connection waits for the server, and would stall the loop at a time of
      // its choosing.
      transfer.set(CURLOPT_FORBID_REUSE, 1)
      prepare(transfer)
      transfer.receive(upTo: 1 << 16)
      try await mailLoop.perform(transfer)
    } catch {
      guard reply >= 400 else { throw MailError(code: nil, description: error.description) }
      throw MailError(code: reply, description: "The mail server refused: \(words ?? "\(reply)")")
    }
  }
}
