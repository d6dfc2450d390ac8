import HTTPClient
import Runtime
import ShopLink

/// One page's time in the browser: sets up the shop's profile behind a guard, loads the page, and
/// clears up.
struct BrowserVisit: Sendable {
  enum Network: Sendable {
    /// The browser speaks to the shop itself, through connections that the guard makes.
    case tunnels(GuardProxy.Dial)
    /// A relay takes whole requests, so each is made in the browser's place.
    case requests(any HTTPSending)
  }

  struct Plan: Sendable {
    let link: ShopLink
    let network: Network
    let cookies: CookieStore?
    /// Whether the page is worth waiting on although it has come to rest.
    let isUnfinished: @Sendable (HTTPResponse) -> Bool
  }

  private let plan: Plan
  private let tools: DevTools

  init(_ plan: Plan, tools: DevTools) {
    self.plan = plan
    self.tools = tools
  }

  func page(by deadline: ContinuousClock.Instant) async throws -> HTTPResponse {
    let proxy = try await GuardProxy(on: tools.connection.guardHost) { [plan] target in
      guard case .tunnels(let dial) = plan.network else {
        throw HTTPError.network("a relay carries only requests")
      }
      return try await dial(target)
    }
    let serving = Task { await proxy.run() }
    defer { serving.cancel() }
    do {
      return try await withDeadline(deadline - .now) { try await page(behind: proxy, by: deadline) }
    } catch is DeadlineExceeded {
      throw HTTPError.timedOut
    }
  }

  private func page(
    behind proxy: GuardProxy,
    by deadline: ContinuousClock.Instant
  ) async throws -> HTTPResponse {
    let profile = try await BrowserProfile(in: tools, proxy: proxy.url)
    // In a task of its own, because this one may have been cancelled.
    defer { Task { try? await profile.dispose() } }
    await profile.loadCookies(from: plan.cookies, for: plan.link)
    let (frame, session) = try await profile.openTab(for: plan.link)
    let tab = Tab(
      plan,
      tools: tools,
      frame: frame,
      session: session,
      proxy: proxy,
      deadline: deadline
    )
    let page = try await tab.load()
    if let store = plan.cookies {
      let landed = FetchedPage(requested: plan.link, response: page).landed
      try await profile.saveCookies(to: store, ofDomains: [plan.link.domain, landed.domain])
    }
    return page
  }
}
