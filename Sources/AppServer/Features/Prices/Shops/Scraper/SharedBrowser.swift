import Runtime
import ScraperContract

/// The one scraper of this process that runs a browser. It starts with the first page, and ends
/// when it has been idle.
actor SharedBrowser {
  private let scraper: any Scraping
  private let idleTime: Duration
  /// Pages queue here, because the time that a page spent queueing in the scraper would pass for a
  /// hang.
  private let places = FairSemaphore(FetchWay.browserPages)
  private var batch: (any ScraperBatch)?
  private var pages = 0
  private var idling: Task<Void, any Error>?

  init(scraper: any Scraping, idleTime: Duration) {
    self.scraper = scraper
    self.idleTime = idleTime
  }

  /// Runs `work` once the browser has room for a page.
  func withPlace(
    _ work: @Sendable (any ScraperBatch, _ hasQueued: Bool) async throws -> Reading?
  ) async throws -> Reading? {
    let batch = batch ?? scraper.openBatch()
    self.batch = batch
    let mustQueue = pages >= FetchWay.browserPages
    pages += 1
    idling?.cancel()
    defer {
      pages -= 1
      if pages == 0 { closeWhenIdle() }
    }
    return try await places.holdingOne { @Sendable in try await work(batch, mustQueue) }
  }

  func close() async {
    await batch.take()?.close()
  }

  private func closeWhenIdle() {
    idling = Task {
      try await Task.sleep(for: idleTime)
      if pages == 0 { await close() }
    }
  }
}
