import API
import Crypto
import Database
import Foundation
import HTTPClient
import Jobs
import Runtime
import Service
import Settings

/// Sends mail through the operator's SMTP server.
public struct Mailer: Sendable {
  /// Sealed, because the job table would otherwise hold live reset links.
  private static let job = JobKind<Data>("send-mail", concurrency: 2, attempts: 8)

  private let context: Context
  private let settings: MailSettings

  /// Nil when the operator has named no server.
  public init?(context: Context, registry: Registry) throws {
    let settings = try MailSettings(context.environment, publicURL: context.settings.publicURL)
    registry.healthChecks.add(
      HealthCheck("mail") { await Self.health(of: settings?.server, through: context.http) }
    )
    guard let settings else { return nil }
    self.context = context
    self.settings = settings
    registry.jobs.handle(Self.job) { [self] job in
      do {
        try await send(JSON.decode(from: Data(context.secrets.open(Array(job.work)))))
      } catch let error as MailError where error.isPermanent {
        throw JobFailure.permanent(error.description)
      }
    }
  }

  private static func health(
    of server: MailServer?,
    through http: HTTPClient
  ) async -> HealthCheck.Diagnosis {
    guard let server else {
      return .warning(
        "Magpie sends no mail, so only `magpie admin reset-password` resets a password.",
        mend: "Set MAGPIE_SMTP_URL and MAGPIE_MAIL_FROM."
      )
    }
    do {
      try await http.greet(server)
      return .good("The mail server answers.")
    } catch {
      return .broken(
        error.description,
        mend: "Check MAGPIE_SMTP_URL, _USERNAME, _PASSWORD and _STARTTLS."
      )
    }
  }

  public var sender: EmailAddress { settings.sender }

  public func send(_ message: MailMessage) async throws(MailError) {
    try await context.http.sendMail(
      message.encoded(from: sender, at: context.clock.now),
      from: sender.description,
      to: [message.recipient.description],
      through: settings.server
    )
  }

  /// Sends in the background, with retries, once the transaction commits.
  public func enqueue(_ message: MailMessage, in db: some SQLRunner) async throws {
    try await Self.job.enqueue(Data(context.secrets.seal(Array(JSON.encode(message)))), in: db)
  }
}
