import Foundation
import Runtime
import ScraperContract

/// One `magpie-scraper --batch` at a time, started when needed and again after it dies.
actor BatchProcess: ScraperBatch {
  private struct Waiting {
    let process: Subprocess
    let deadline: ContinuousClock.Instant
    let caller: CheckedContinuation<Reading?, Never>
  }

  private struct Running {
    let process: Subprocess
    /// Wakes the task that writes `unsent`.
    let writer: AsyncStream<Void>.Continuation
    var unsent: [UInt8] = []
  }

  /// While the scraper has plenty to do, its readings are taken several at a time. Waking for each
  /// one costs the server more than the reading does.
  private static let plentyWaiting = 12
  /// Less than the scraper needs for a page, so that it does not run out of work meanwhile.
  private static let gatheringTimePerPage = Duration.microseconds(700)
  /// Room for the readings that gather meanwhile. A full pipe would stop the scraper.
  private static let pipeSize = 1 << 20

  private let settings: CheckSettings
  private var current: Running?
  private var waiting: [String: Waiting] = [:]
  private var lastID = 0

  init(settings: CheckSettings) {
    self.settings = settings
  }

  func read(_ request: ScrapeRequest) async throws -> Reading? {
    start()
    guard let process = current?.process else { return nil }
    lastID += 1
    var request = request
    let id = String(lastID)
    request.id = id
    current?.unsent += try request.line()
    current?.writer.yield()
    // Its time runs once the scraper has room for it.
    let patience = settings.deadline * (1 + waiting.count / ScrapeRequest.batchWidth)
    let reading = await withTaskCancellationHandler {
      await withCheckedContinuation { caller in
        waiting[id] = Waiting(process: process, deadline: .now + patience, caller: caller)
      }
    } onCancel: {
      Task { await self.answer(id, with: nil) }
    }
    try Task.checkCancellation()
    return reading
  }

  func close() async {
    guard let process = current?.process else { return }
    current?.writer.finish()
    // It saves its cookies as it ends.
    let impatience = Task {
      try await Task.sleep(for: .seconds(waiting.isEmpty && !Task.isCancelled ? 2 : 0))
      process.kill()
    }
    await process.wait()
    impatience.cancel()
  }

  func start() {
    guard current == nil,
      let process = try? Subprocess(
        settings.scraperPath,
        ["--price-only", "--batch"],
        environment: settings.scraperEnvironment
      )
    else { return }
    process.output.growPipe(to: Self.pipeSize)
    let (wakeUps, writer) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    current = Running(process: process, writer: writer)
    Task(executorPreference: EventLoop.shared) { [self] in
      for await _ in wakeUps { try? await process.write(takeUnsent(for: process)) }
      process.closeInput()
    }
    Task(executorPreference: EventLoop.shared) { [self] in await deliverReadings(of: process) }
  }

  private func takeUnsent(for process: Subprocess) -> [UInt8] {
    guard let running = current, running.process === process else { return [] }
    current?.unsent = []
    return running.unsent
  }

  private func deliverReadings(of process: Subprocess) async {
    let watchdog = Task { try await endWhenHanging(process) }
    defer { watchdog.cancel() }
    var incoming = LineReader(process.output, limit: ScraperProcess.outputLimit)
    while let line = try? await incoming.next(),
      let reading = try? JSONDecoder().decode(Reading.self, from: Data(line))
    {
      answer(reading.id ?? "", with: reading)
      if incoming.isCaughtUp, waiting.count >= Self.plentyWaiting {
        try? await Poller.sleep(for: Self.gatheringTimePerPage * waiting.count)
      }
    }
    end(process)
  }

  private func answer(_ id: String, with reading: Reading?) {
    waiting.removeValue(forKey: id)?.caller.resume(returning: reading)
  }

  /// The scraper keeps its own, shorter time limit, so a late one hangs. It may be over any page.
  private func endWhenHanging(_ process: Subprocess) async throws {
    while !waiting.values.contains(where: { $0.process === process && $0.deadline < .now }) {
      try await Task.sleep(for: .seconds(1))
    }
    end(process)
  }

  private func end(_ process: Subprocess) {
    process.kill()
    if current?.process === process { current.take()?.writer.finish() }
    for (id, request) in waiting where request.process === process { answer(id, with: nil) }
  }
}
