import Foundation
import HTTPClient
import Runtime
import Settings

public struct MailSettings: Sendable {
  public static let help = [
    url.help, username.help, password.help, startTLS.help, certificates.help, from.help,
  ]

  private static let url = Setting<String?>(
    "MAGPIE_SMTP_URL",
    "the mail server; without one, Magpie sends no mail",
    default: nil,
    shownAs: "none",
    expects: "smtp://HOST:PORT or smtps://HOST:PORT",
    isSecret: true
  ) { $0.hasPrefix("smtp://") || $0.hasPrefix("smtps://") ? .some($0) : .none }
  private static let username = Setting.text("MAGPIE_SMTP_USERNAME", "the user at the mail server")
  private static let password = Setting.secret("MAGPIE_SMTP_PASSWORD", "that user's password")
  private static let startTLS = Setting<MailServer.StartTLS?>(
    "MAGPIE_SMTP_STARTTLS",
    "whether smtp:// must upgrade to TLS",
    default: nil,
    shownAs: "required; off for loopback",
    expects: "required, optional or off"
  ) { ["required": .required, "optional": .whenOffered, "off": .never][$0] }
  private static let certificates = Setting.text(
    "MAGPIE_SMTP_CERTIFICATES",
    "the path of PEM certificates to trust for the mail server",
    shownAs: "the system's"
  )
  private static let from = Setting<EmailAddress?>(
    "MAGPIE_MAIL_FROM",
    "the sender of Magpie's mail",
    default: nil,
    shownAs: "none",
    expects: "an e-mail address"
  ) { EmailAddress($0).map(Optional.some) }

  let server: MailServer
  let sender: EmailAddress

  init?(_ environment: Environment, publicURL: String) throws {
    guard let url = try environment.value(of: Self.url) else { return nil }
    guard let sender = try environment.value(of: Self.from) else {
      throw SettingError("\(Self.url.name) needs \(Self.from.name) too.")
    }
    let isLocal = SocketAddress.tcp(host: URL(string: url)?.host() ?? "", port: 0).isLoopback
    self.sender = sender
    var server = try MailServer(
      url: Self.greeting(as: publicURL, sender: sender, at: url),
      username: environment.value(of: Self.username),
      password: environment.value(of: Self.password),
      startTLS: environment.value(of: Self.startTLS) ?? (isLocal ? .never : .required)
    )
    server.trustedCertificates = try environment.value(of: Self.certificates)
    self.server = server
  }

  /// libcurl would greet with the machine's short name, which many servers refuse. It takes another
  /// from the path.
  private static func greeting(as publicURL: String, sender: EmailAddress, at url: String) -> String
  {
    guard let origin = url.wholeMatch(of: /(smtps?:\/\/[^\/]+)\/?/)?.1 else { return url }
    let host = URL(string: publicURL)?.host() ?? ""
    let isDomain = host.contains(".") && host.last?.isLetter == true
    return
      "\(origin)/\(isDomain ? host : String(sender.description.drop { $0 != "@" }.dropFirst()))"
  }
}
