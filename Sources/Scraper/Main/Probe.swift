import Fetching
import Money
import Runtime
import ScraperContract
import ShopLink

/// `--probe`: tries each way to a shop in turn, and prints what it got and read.
struct Probe {
  private static let pause = Duration.seconds(1)

  let scraper: Scraper

  /// Returns 0 when some way read the product, and otherwise the last reading's exit code.
  func run(_ request: ScrapeRequest) async -> Int32 {
    let link: ShopLink
    do {
      link = try ShopLink(text: request.url)
    } catch {
      Console.error("magpie-scraper: \(error)")
      return 1
    }
    Console.output("\(link.url)\n")
    Console.output(Self.row("way", "outcome", "HTTP", "time", "reading"))
    let readings = await readings(of: request, by: scraper.fetcher.settings.ways(to: link))
    if scraper.fetcher.settings.browser == nil {
      Console.output("\nNo browser was tried: install Chromium, or name one in MAGPIE_CHROMIUM.")
    }
    guard let way = readings.first(where: { $0.fetch?.outcome == .read })?.fetch?.way else {
      Console.output("\nNo way read a price.")
      return max(1, readings.last?.status.exitCode ?? 1)
    }
    Console.output("\nThe cheapest way that works is \(way.rawValue).")
    return 0
  }

  private func readings(of request: ScrapeRequest, by ways: [FetchWay]) async -> [Reading] {
    var readings: [Reading] = []
    for way in ways {
      if !readings.isEmpty { try? await Task.sleep(for: Self.pause) }
      var request = request
      request.way = way
      let start = ContinuousClock.now
      let reading = await scraper.reading(for: request)
      let time = "\(Int((.now - start) / .milliseconds(1))) ms"
      let status = reading.fetch?.httpStatus.map(String.init) ?? "-"
      Console.output(
        Self.row(
          way.rawValue,
          reading.fetch?.outcome.rawValue ?? "-",
          status,
          time,
          Self.words(reading)
        )
      )
      readings.append(reading)
      if reading.retryAfter != nil || reading.fetch?.outcome == .rateLimited {
        Console.output("\nThe shop asks to be left alone, so no further way is tried.")
        break
      }
    }
    return readings
  }

  private static func words(_ reading: Reading) -> String {
    let price = reading.price.map { shown in
      "\(shown.amountText) \(shown.currency?.description ?? "in an unknown currency")"
    }
    let destination = reading.destination.map { "delivered to \($0)" }
    return [reading.status.rawValue, price, destination, reading.title, reading.message].compactMap
    { $0 }
    .joined(separator: ", ")
  }

  private static func row(_ cells: String...) -> String {
    zip(cells, [15, 15, 6, 10, 0]).map { cell, width in
      cell + String(repeating: " ", count: max(0, width - cell.count))
    }.joined()
  }
}
