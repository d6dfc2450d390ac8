import HTTPClient
import Runtime
import ScraperContract

/// One browser for many pages, a few at a time. It starts with the first page, and ends when it has
/// been idle.
actor Browser {
  private struct Running {
    let tools: DevTools
    let listening: Task<Void, Never>
  }

  private let source: BrowserSource
  private let settings: FetchSettings
  private let client: HTTPClient
  private let places = FairSemaphore(FetchWay.browserPages)
  private var running: Task<Running, any Error>?
  private var openPages = 0
  private var idling: Task<Void, any Error>?

  init(_ source: BrowserSource, settings: FetchSettings, client: HTTPClient) {
    self.source = source
    self.settings = settings
    self.client = client
  }

  /// The time limit starts when the page gets its place.
  func render(_ plan: BrowserVisit.Plan, within limit: Duration) async throws -> HTTPResponse {
    openPages += 1
    idling?.cancel()
    defer {
      openPages -= 1
      if openPages == 0 { closeWhenIdle() }
    }
    return try await places.holdingOne { @Sendable in
      let deadline = ContinuousClock.now + limit
      return try await BrowserVisit(plan, tools: self.tools(within: limit)).page(by: deadline)
    }
  }

  func close() async {
    guard let running = try? await running.take()?.value else { return }
    running.listening.cancel()
    await running.listening.value
  }

  private func closeWhenIdle() {
    idling = Task {
      try await Task.sleep(for: settings.browserIdleTime)
      if openPages == 0 { await close() }
    }
  }

  /// The running browser's, or a new one's if that has ended.
  private func tools(within limit: Duration) async throws -> DevTools {
    if let earlier = running {
      if let tools = try? await earlier.value.tools, await tools.ending == nil { return tools }
      if running == earlier { running = nil }
    }
    let starting = running ?? Task { try await start(within: limit) }
    running = starting
    return try await starting.value.tools
  }

  private func start(within limit: Duration) async throws -> Running {
    let tools = try await DevTools(answering(within: limit) { try await self.connect() })
    let listening = Task { await tools.listen() }
    do {
      _ = try await answering(within: limit) { try await tools.call("Browser.getVersion") }
    } catch {
      listening.cancel()
      await listening.value
      throw error
    }
    return Running(tools: tools, listening: listening)
  }

  private func connect() async throws -> any BrowserConnection {
    switch source {
    case .program(let path): try LocalChromium(program: path, searchPath: settings.searchPath)
    case .remote(let address):
      try await RemoteChromium(address: address, guardHost: settings.guardHost, client: client)
    }
  }

  /// A slow start is the browser's fault, and must not pass for a shop that hangs.
  private func answering<Value: Sendable>(
    within limit: Duration,
    _ work: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    do {
      return try await withDeadline(limit, work)
    } catch is DeadlineExceeded {
      throw WayError("The browser did not start in time.")
    }
  }
}
