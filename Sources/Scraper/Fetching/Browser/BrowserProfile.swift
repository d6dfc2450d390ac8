import FoundationEssentials
import ShopLink

/// What one shop knows of the browser: a context of its own, which has that shop's cookies and no
/// other's.
struct BrowserProfile: Sendable {
  private struct Cookie: Codable {
    var name: String
    var value: String
    var domain: String
    var path = "/"
    var secure: Bool?
    var httpOnly: Bool?
    var sameSite: String?
    /// Negative for a cookie that ends with the session.
    var expires: Double?
  }

  private struct Jar: Decodable {
    let cookies: [Cookie]
  }

  private struct Created: Decodable {
    let browserContextId: String
  }

  private struct Target: Decodable {
    let targetId: String
  }

  private struct Attached: Decodable {
    let sessionId: String
  }

  private struct Version: Decodable {
    let product: String
    let userAgent: String
  }

  private let tools: DevTools
  private let id: String

  init(in tools: DevTools, proxy: String) async throws {
    // Unless told so, Chromium goes round a proxy for loopback and link-local addresses.
    let parameters: DevTools.Parameters = [
      "proxyServer": proxy, "proxyBypassList": "<-loopback>", "disposeOnDetach": true,
    ]
    self.tools = tools
    id = try await tools.call("Target.createBrowserContext", parameters, as: Created.self)
      .browserContextId
  }

  func loadCookies(from store: CookieStore?, for link: ShopLink) async {
    let kept = (store?.load() ?? []).compactMap {
      try? JSONDecoder().decode(Cookie.self, from: Data($0.utf8))
    }
    let preferred = RequestHeaders.preferences(for: link).map { preference in
      Cookie(name: preference.name, value: preference.value, domain: ".\(link.shop)")
    }
    // Apart, so that a kept cookie which the browser refuses cannot cost the currency.
    for cookies in [kept, preferred] where !cookies.isEmpty {
      _ = try? await tools.call("Storage.setCookies", ["cookies": cookies, "browserContextId": id])
    }
  }

  /// Keeps the cookies of the shop, and drops those of the advertisers on its page.
  func saveCookies(to store: CookieStore, ofDomains domains: [String]) async throws {
    let jar = try await tools.call("Storage.getCookies", ["browserContextId": id], as: Jar.self)
    let own = jar.cookies.filter { cookie in
      domains.contains { ".\(cookie.domain)".hasSuffix(".\($0)") }
    }
    store.save(try own.map { String(decoding: try JSONEncoder().encode($0), as: UTF8.self) })
  }

  /// Opens an empty tab, and returns the ids of its frame and of its DevTools session.
  func openTab(for link: ShopLink) async throws -> (frame: String, session: String) {
    try await tools.call(
      "Browser.setDownloadBehavior",
      ["behavior": "deny", "browserContextId": id]
    )
    let target = try await tools.call(
      "Target.createTarget",
      ["url": "about:blank", "browserContextId": id],
      as: Target.self
    )
    let tab = try await tools.call(
      "Target.attachToTarget",
      ["targetId": target.targetId, "flatten": true],
      as: Attached.self
    )
    try await tools.call(
      "Emulation.setUserAgentOverride",
      identity(for: link),
      session: tab.sessionId
    )
    return (target.targetId, tab.sessionId)
  }

  /// Closes its tabs too.
  func dispose() async throws {
    try await tools.call("Target.disposeBrowserContext", ["browserContextId": id])
  }

  /// The name that the same Chromium has with a window. An override drops the client hints unless
  /// it repeats them.
  private func identity(for link: ShopLink) async throws -> DevTools.Parameters {
    let version = try await tools.call("Browser.getVersion", as: Version.self)
    let major = String(version.product.drop { !$0.isNumber }.prefix { $0.isNumber })
    let hints: DevTools.Parameters = [
      "brands": [
        ["brand": "Chromium", "version": major], ["brand": "Not_A Brand", "version": "99"],
      ],
      "platform": "Linux", "platformVersion": "", "architecture": "x86", "model": "",
      "mobile": false,
    ]
    return [
      "userAgent": version.userAgent.replacing("HeadlessChrome", with: "Chrome"),
      "acceptLanguage": RequestHeaders.languages(for: link).joined(separator: ","),
      "userAgentMetadata": hints,
    ]
  }
}
