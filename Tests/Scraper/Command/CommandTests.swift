import Foundation
import HTTPServer
import Runtime
import ScraperContract
import TestSupport
import Testing

/// The real executable, against shops on loopback.
struct CommandTests {
  private let page = shopPage("<p class=price>€39.90</p>")
  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
  }

  private func run(
    _ arguments: [String],
    _ settings: [String: String] = [:],
    input: String = ""
  ) async throws -> Subprocess.Finished {
    try await Subprocess.run(
      builtExecutable("magpie-scraper"),
      arguments,
      environment: settings.merging(["MAGPIE_DATA_DIR": folder.path]) { own, _ in own },
      input: Array(input.utf8),
      errors: .withOutput,
      deadline: .seconds(120)
    )
  }

  private func reading(
    _ arguments: [String],
    _ settings: [String: String] = [:]
  ) async throws -> Reading {
    try await JSONDecoder().decode(Reading.self, from: Data(run(arguments, settings).output))
  }

  private func through(_ relay: StandIn) -> [String: String] {
    ["MAGPIE_FETCH_RELAY": relay.url + "/fetch?url={url}"]
  }

  @Test func printsTheContract() async throws {
    let found = try await run(
      ["--price-only", "--html", "-", kettleURL + "?utm_source=x"],
      input: page
    )
    #expect(found.exit == .code(0))
    #expect(
      found.text.replacing(/"confidence":[\d.]+,/, with: "") == """
        {"evidence":{"place":"html>body>main>div>p.price","source":"visible-text","text":"€39.90"},\
        "heading":"Steel Kettle 1.7 l","pageKind":"product","price":{"amount":"39.90","currency":"EUR"},\
        "reader":\(Reading.currentReader),"status":"in_stock","url":"\(kettleURL)"}\n
        """
    )
    let missing = try await run(["--html", "-", kettleURL], input: "<h1>About us</h1>")
    #expect(missing.exit == .code(4))
    #expect(missing.text.contains(#""price":null"#))
  }

  @Test(arguments: [
    ([], 2, "Give the URL"), (["--fast", kettleURL], 2, "no option --fast"),
    (["--html"], 2, "needs a value"),
    (["--batch", kettleURL], 2, "standard input"),
    (["--way", "magic", kettleURL], 2, "one of plain, honest"),
    (["--probe", "--render", kettleURL], 2, "every way"),
    (["--html", "-", "a kettle"], 1, "invalid-url"),
    (["--html", "/no/such/file", kettleURL], 1, "unreadable-file"),
    (["--html", "-", "--selector", "a >", kettleURL], 1, "invalid-selector"),
    (["--html", "/dev/zero", kettleURL], 1, "too-large"),
  ])
  func namesWhatIsWrong(arguments: [String], code: Int32, words: String) async throws {
    let finished = try await run(arguments)
    #expect(finished.exit == .code(code))
    #expect(finished.text.contains(words))
  }

  @Test func followsAShortLinkAndAsksForTheMarketplacesCurrency() async throws {
    let relay = try await StandIn { request in
      request.target.contains("amzn.eu")
        ? .text(
          "",
          status: 301,
          headers: ["Location": "https://www.amazon.se/Kettle/dp/B0KETTLE01?ref=share"]
        )
        : .html("<p>Sorry</p>", status: 503, headers: ["Retry-After": "90"])
    }
    let reading = try await reading(["amzn.eu/d/abc"], through(relay))
    #expect(
      (reading.url, reading.status, reading.retryAfter) == (
        "https://www.amazon.se/dp/B0KETTLE01", .blocked, 90
      )
    )
    #expect(relay.requests.last?.headers["cookie"] == "i18n-prefs=SEK")
    #expect(relay.requests.last?.headers["accept-language"]?.hasPrefix("sv-SE") == true)
  }

  @Test func keepsCookiesAcrossRunsAndRefusesLoopbackUnlessAllowed() async throws {
    let shop = try await StandIn { [page] _ in
      .html(page, headers: ["Set-Cookie": "visit=1; Max-Age=600"])
    }
    #expect(try await reading([shop.url + "/kettle"]).cause == .addressRefused)
    for _ in 0..<2 {
      #expect(
        try await reading([shop.url + "/kettle"], ["MAGPIE_ALLOW_NETWORKS": "127.0.0.1"]).summary
          == "in_stock 39.90 EUR"
      )
    }
    #expect(shop.requests.map { $0.headers["cookie"] } == [nil, "visit=1"])
  }

  @Test func fetchesThroughAProxy() async throws {
    let proxy = try await StandIn { [page] _ in .html(page) }
    #expect(
      try await reading(["http://shop.example/kettle"], ["MAGPIE_PROXY": proxy.url]).status
        == .inStock
    )
    #expect(proxy.requests.first?.headers["host"] == "shop.example")
  }

  @Test func aBatchAnswersEachLineWhileOthersWait() async throws {
    let (gate, opener) = AsyncStream.makeStream(of: Void.self)
    let relay = try await StandIn { [page] request in
      if request.target.contains("slow") { for await _ in gate {} }
      return .html(page)
    }
    let batch = try Subprocess(
      builtExecutable("magpie-scraper"),
      ["--price-only", "--batch"],
      environment: through(relay)
    )
    defer { batch.kill() }
    var lines = LineReader(batch.output, limit: 1 << 20)
    func answer(to line: String) async throws -> Reading {
      try await batch.write(Array(line.utf8))
      return try JSONDecoder().decode(Reading.self, from: Data(try await lines.next() ?? []))
    }
    let quick = try await answer(
      to:
        #"{"id":"a","url":"\#(kettleURL)-slow"}\#n{"id":"b","url":"\#(kettleURL)","full":true}\#n"#
    )
    #expect([quick.id, quick.title] == ["b", "Steel Kettle 1.7 l"])
    let broken = try await answer(to: #"{"id":"c","url":5}\#n"#)
    #expect((broken.id, broken.cause) == ("c", .invalidRequest))
    opener.finish()
    let slow = try await answer(to: "\n")
    #expect([slow.id, slow.title, slow.summary] == ["a", nil, "in_stock 39.90 EUR"])
    batch.closeInput()
    #expect(await batch.wait() == .code(0))
  }

  @Test func aBatchTakesBareLinksAndNumbersAsIDs() async throws {
    let relay = try await StandIn { [page] _ in .html(page) }
    let text = try await run(
      ["--batch"],
      through(relay),
      input: #"\#(kettleURL)\#n{"id":7,"url":"\#(kettleURL)"}"#
    )
    .text
    #expect(text.ranges(of: #""in_stock""#).count == 2)
    #expect(text.contains(#""id":7,"#))
  }

  @Test(.enabled(if: FileManager.default.isExecutableFile(atPath: "/usr/bin/chromium")))
  func rendersWithoutLettingThePageReachLoopback() async throws {
    let inner = try await StandIn { _ in .text("private") }
    let script = """
      <p class=price id=p></p><script>fetch('\(inner.url)').catch(() => {}); new WebSocket('\(inner.url.replacing("http", with: "ws"))');
      fetch('/amount').then(reply => reply.text()).then(text => { p.textContent = '€' + text })</script>
      """
    let relay = try await StandIn {
      $0.target.contains("amount") ? .text("39.90") : .html(shopPage(script))
    }
    let settings = through(relay).merging(["MAGPIE_FETCH_TIMEOUT": "100"]) { own, _ in own }
    let url = "http://shop.example/kettle"
    #expect(try await reading([url], settings).price == nil)
    #expect(try await reading(["--render", url], settings).summary == "in_stock 39.90 EUR")
    #expect(inner.requests.isEmpty)
    #expect(
      try await reading(
        ["--render", url],
        settings.merging(["MAGPIE_CHROMIUM": "/no/browser"]) { own, _ in own }
      ).cause
        == .renderFailed
    )
  }
}
