import FoundationEssentials
import Glibc
import HTTPClient
import Runtime

public struct RenderError: Error, CustomStringConvertible {
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}

/// Runs a page's JavaScript in headless Chromium. The browser can resolve no address at all: each of its requests is
/// paused and answered through the HTTP client, and so passes the address guard and the relay.
struct Renderer: Sendable {
  private static let flags = [
    "--headless", "--remote-debugging-pipe", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking", "--disable-component-update", "--disable-extensions", "--disable-sync",
    "--disable-quic",
    "--disable-gpu", "--disable-dev-shm-usage", "--disable-crash-reporter", "--no-first-run", "--mute-audio",
    "--blink-settings=imagesEnabled=false", "--window-size=1366,900",
  ]
  /// Chromium wants its pipe on descriptors 3 and 4. The script is fixed, and nothing from a page or a user reaches it.
  private static let launcher = #"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#

  let program: String?
  let searchPath: String?
  let client: any HTTPSending

  func render(_ page: HTTPResponse, headers: HTTPHeaders, within limit: Duration) async throws -> HTTPResponse {
    let searchPath = searchPath ?? "/usr/local/bin:/usr/bin:/bin"
    let name = program ?? "chromium"
    let places = name.contains("/") ? [name] : searchPath.split(separator: ":").map { "\($0)/\(name)" }
    guard let program = places.first(where: { access($0, X_OK) == 0 }) else {
      throw RenderError("Rendering needs Chromium. Install it, or name it in MAGPIE_CHROMIUM.")
    }
    let profile = FileManager.default.temporaryDirectory.path + "/magpie-render-\(UUID().uuidString.prefix(13))"
    try FileManager.default.createDirectory(
      atPath: profile, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
    defer { try? FileManager.default.removeItem(atPath: profile) }
    // Chromium refuses to start its sandbox as root.
    let flags = Self.flags + ["--user-data-dir=\(profile)"] + (geteuid() == 0 ? ["--no-sandbox"] : [])
    let browser = try Subprocess(
      "/bin/sh", ["-c", Self.launcher, program] + flags,
      environment: ["PATH": searchPath, "HOME": profile, "TMPDIR": profile], errors: .discarded)
    let visit = Visit(tools: DevTools(browser: browser), page: page, headers: headers, client: client)
    let outcome: Result<String, any Error>
    do {
      outcome = .success(try await withDeadline(limit) { try await visit.markup(within: limit * 0.7) })
    } catch {
      outcome = .failure(error is DeadlineExceeded ? HTTPError.timedOut : error)
    }
    browser.kill()
    await browser.wait()
    var rendered = page
    rendered.body = Array(try outcome.get().utf8)
    guard rendered.body.count <= ShopFetcher.pageLimit else { throw HTTPError.tooLarge(limit: ShopFetcher.pageLimit) }
    rendered.headers["Content-Type"] = "text/html; charset=utf-8"
    return rendered
  }
}
