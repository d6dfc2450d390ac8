import Foundation
import Runtime
import ScraperContract

/// One `magpie-scraper --batch` at a time, started when needed and again after it dies.
actor BatchProcess: ScraperBatch {
  private struct Waiting {
    let process: Subprocess
    let answer: AsyncStream<Reading>.Continuation
  }

  private let settings: CheckSettings
  private var current: (process: Subprocess, lines: AsyncStream<[UInt8]>.Continuation)?
  private var waiting: [String: Waiting] = [:]
  private var lastID = 0

  init(settings: CheckSettings) {
    self.settings = settings
  }

  func read(_ request: ScrapeRequest) async throws -> Reading? {
    guard let (process, lines) = current ?? start() else { return nil }
    lastID += 1
    var request = request
    let id = String(lastID)
    request.id = id
    let (answers, answer) = AsyncStream<Reading>.makeStream()
    waiting[id] = Waiting(process: process, answer: answer)
    defer { waiting[id] = nil }
    lines.yield(try request.line())
    do {
      let reading = try await withDeadline(settings.deadline) { await answers.first { _ in true } }
      try Task.checkCancellation()
      return reading
    } catch is DeadlineExceeded {
      // The scraper keeps its own, shorter time limit, so it hangs. It may be over another page.
      end(process)
      return nil
    }
  }

  func close() async {
    guard let (process, lines) = current else { return }
    lines.finish()
    // It saves its cookies as it ends.
    let impatience = Task {
      try await Task.sleep(for: .seconds(waiting.isEmpty && !Task.isCancelled ? 2 : 0))
      process.kill()
    }
    await process.wait()
    impatience.cancel()
  }

  private func start() -> (Subprocess, AsyncStream<[UInt8]>.Continuation)? {
    guard
      let process = try? Subprocess(
        settings.scraperPath,
        ["--price-only", "--batch"],
        environment: settings.scraperEnvironment
      )
    else { return nil }
    let (outgoing, lines) = AsyncStream<[UInt8]>.makeStream()
    Task(executorPreference: EventLoop.shared) {
      for await line in outgoing { try? await process.write(line) }
      process.closeInput()
    }
    Task(executorPreference: EventLoop.shared) { [self] in
      var incoming = LineReader(process.output, limit: ScraperProcess.outputLimit)
      while let line = try? await incoming.next(),
        let reading = try? JSONDecoder().decode(Reading.self, from: Data(line))
      {
        await deliver(reading)
      }
      await end(process)
    }
    current = (process, lines)
    return current
  }

  private func deliver(_ reading: Reading) {
    waiting[reading.id ?? ""]?.answer.yield(reading)
  }

  private func end(_ process: Subprocess) {
    process.kill()
    if current?.process === process { current.take()?.lines.finish() }
    for request in waiting.values where request.process === process { request.answer.finish() }
  }
}
