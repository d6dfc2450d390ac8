import HTTPClient
import HTTPServer
import Runtime
import TestSupport
import Testing

struct HTTPClientTests {
  private let loopback = [NetworkRange("127.0.0.1")].compactMap { $0 }

  @Test func sendsAndReceives() async throws {
    let server = try await StandIn { _ in
      .text("later", status: 429, headers: ["Retry-After": "120"])
    }
    let request = HTTPRequest(
      method: "PUT",
      url: server.url,
      trust: .trusted,
      headers: ["X-Kind": "test"],
      body: [1, 0, 2]
    )
    let response = try await HTTPClient().send(request)
    #expect((response.status, response.text, response.retryAfter) == (429, "later", 120))
    #expect(
      server.requests.map { "\($0.method) \($0.headers["x-kind"] ?? "") \($0.body)" } == [
        "PUT test [1, 0, 2]"
      ]
    )
    #expect(
      HTTPResponse(status: 503, headers: ["Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"])
        .retryAfter == 0
    )
  }

  @Test func aTrustedConnectionLetsNoGuardedRequestThrough() async throws {
    let server = try await StandIn { _ in .text("private") }
    let client = HTTPClient()
    #expect(try await client.send(HTTPRequest(url: server.url, trust: .trusted)).isSuccess)
    let error = await #expect(throws: HTTPError.self) {
      try await client.send(HTTPRequest(url: server.url, trust: .guarded))
    }
    #expect(error?.description.contains("MAGPIE_ALLOW_NETWORKS") == true)
    #expect(server.requests.count == 1)
    #expect(
      try await HTTPClient(allowedNetworks: loopback).send(
        HTTPRequest(url: server.url, trust: .guarded)
      ).isSuccess
    )
  }

  @Test func guardsEachRedirect() async throws {
    let inner = try await StandIn { _ in .text("private") }
    let relay = try await StandIn { _ in .text("", status: 302, headers: ["Location": inner.url]) }
    let client = HTTPClient(relay: FetchRelay(relay.url + "/?url={url}"))
    await #expect(throws: HTTPError.addressRefused(host: "127.0.0.1")) {
      try await client.send(HTTPRequest(url: kettleURL, trust: .shop))
    }
    #expect((relay.requests.count, inner.requests.count) == (1, 0))
  }

  @Test func credentialsDoNotFollowARedirectElsewhere() async throws {
    let other = try await StandIn { _ in .text("here") }
    let first = try await StandIn { _ in
      .text("", status: 303, headers: ["Location": other.url + "/next"])
    }
    let response = try await HTTPClient().send(
      HTTPRequest(
        method: "POST",
        url: first.url,
        trust: .trusted,
        headers: ["Authorization": "Bearer x"],
        body: [1]
      )
    )
    #expect(response.url == other.url + "/next")
    #expect(
      other.requests.map { "\($0.method) \($0.headers["authorization"] ?? "none")" } == ["GET none"]
    )
  }

  @Test func keepsItsLimits() async throws {
    let server = try await StandIn { _ in .text(String(repeating: "x", count: 5000)) }
    let client = HTTPClient()
    await #expect(throws: HTTPError.tooLarge(limit: 100)) {
      try await client.send(HTTPRequest(url: server.url, trust: .trusted, bodyLimit: 100))
    }
    server.answer { _ in .text("", status: 302, headers: ["Location": "/again"]) }
    await #expect(throws: HTTPError.tooManyRedirects) {
      try await client.send(HTTPRequest(url: server.url, trust: .trusted))
    }
    await #expect(throws: HTTPError.self) {
      try await client.send(HTTPRequest(url: "file:///dev/null", trust: .trusted))
    }
  }

  @Test func refusesALineBreakInAHeader() async throws {
    let server = try await StandIn { _ in .text("") }
    await #expect(throws: HTTPError.self) {
      try await HTTPClient().send(
        HTTPRequest(url: server.url, trust: .trusted, headers: ["Title": "a\r\nX: b"])
      )
    }
    #expect(server.requests.isEmpty)
  }

  @Test func givesUpOnASilentServer() async throws {
    let silent = try await Listener(.tcp(host: "127.0.0.1", port: 0))
    defer { silent.close() }
    let (client, url) = (HTTPClient(), "http://\(silent.address)")
    await #expect(throws: HTTPError.timedOut) {
      try await client.send(HTTPRequest(url: url, trust: .trusted, timeout: .milliseconds(50)))
    }
    let waiting = Task {
      try await client.send(HTTPRequest(url: url, trust: .trusted, timeout: .seconds(600)))
    }
    waiting.cancel()
    await #expect(throws: HTTPError.cancelled) { try await waiting.value }
  }

  @Test(arguments: [250, 550])
  func speaksSMTP(recipientCode: Int) async throws {
    let listener = try await Listener(.tcp(host: "127.0.0.1", port: 0))
    defer { listener.close() }
    async let transcript = playMailServer(on: listener, recipientCode: recipientCode)
    var failure: MailError?
    do throws(MailError) {
      let server = MailServer(url: "smtp://\(listener.address)", startTLS: .never)
      try await HTTPClient().sendMail(
        Array("Subject: x\r\n\r\n.dot\r\n".utf8),
        from: "a@shop.example",
        to: ["b@shop.example"],
        through: server
      )
    } catch {
      failure = error
    }
    let lines = try await transcript
    #expect(lines.contains("RCPT TO:<b@shop.example>"))
    #expect(lines.contains("..dot") == (recipientCode == 250))
    #expect(failure?.code == (recipientCode == 250 ? nil : 550))
  }

  private func playMailServer(on listener: Listener, recipientCode: Int) async throws -> [String] {
    let connection = try await listener.accept()
    var reader = LineReader(connection, limit: 1000)
    var (lines, isInMessage): ([String], Bool) = ([], false)
    try await connection.write(Array("220 ready\r\n".utf8))
    while lines.last != "QUIT", let bytes = try await reader.next() {
      let line = String(decoding: bytes.dropLast(), as: UTF8.self)
      lines.append(line)
      isInMessage = line == "DATA" || isInMessage && line != "."
      let code = line == "DATA" ? 354 : line.hasPrefix("RCPT") ? recipientCode : 250
      if !isInMessage || line == "DATA" { try await connection.write(Array("\(code) so\r\n".utf8)) }
    }
    return lines
  }
}
