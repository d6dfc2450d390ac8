import Foundation
import Runtime
import Synchronization
import TestSupport
import Testing

/// aiosmtpd on a loopback port, with each mail as Python's own parser reads it.
final class SMTPServer: Sendable {
  struct Mail: Decodable {
    let recipients: [String]
    let headers: [String]
    let subject: String
    let text: String
    let pictures: [Data]

    /// The secret in the link to `path`.
    func token(forPath path: String) throws -> String {
      let rest = try #require(text.components(separatedBy: path).dropFirst().first)
      return String(rest.drop { $0 != "=" }.dropFirst().prefix { !$0.isWhitespace })
    }
  }

  private final class Mailbox: Sendable {
    let lines = Mutex<[Data]>([])
  }

  let settings: [String: String]
  private let process: Subprocess
  private let mailbox = Mailbox()

  init() async throws {
    process = try Subprocess(Python.interpreter, [Python.script("smtp_server")], environment: [:])
    Task { [output = process.output, mailbox] in
      var reader = LineReader(output, limit: 1 << 20)
      while let line = try await reader.next() { mailbox.lines.withLock { $0.append(Data(line)) } }
    }
    let port = try await eventually("the SMTP server listens") { [mailbox] in
      mailbox.lines.withLock(\.first)
    }
    settings = [
      "MAGPIE_SMTP_URL": "smtp://127.0.0.1:\(String(decoding: port, as: UTF8.self))",
      "MAGPIE_MAIL_FROM": "magpie@example.com",
    ]
  }

  deinit { process.kill() }

  func received(by address: String) -> [Mail] {
    mailbox.lines.withLock { $0.dropFirst() }.compactMap {
      try? JSONDecoder().decode(Mail.self, from: $0)
    }
    .filter { $0.recipients == [address] }
  }

  func mail(to address: String, containing text: String = "") async throws -> Mail {
    try await eventually("\(address) gets a mail") {
      received(by: address).last { text.isEmpty || $0.text.contains(text) }
    }
  }
}
