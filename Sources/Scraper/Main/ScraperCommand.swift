import Fetching
import Glibc
import Runtime
import ScraperContract
import Settings

@main
enum ScraperCommand {
  static func main() async {
    do {
      exit(try await run(Arguments(CommandLine.arguments.dropFirst())))
    } catch let error as Arguments.UsageError {
      Console.error("magpie-scraper: \(error.message) See --help.")
    } catch {
      Console.error("magpie-scraper: \(error)")
    }
    exit(2)
  }

  private static func run(_ arguments: Arguments) async throws(SettingError) -> Int32 {
    switch arguments.mode {
    case .help: Console.output(Arguments.usage)
    case .version:
      Console.output("magpie-scraper \(Release.version), reader \(Reading.currentReader)")
    case .work(let task):
      let environment = Environment.ofProcess()
      let settings = try FetchSettings(environment)
      let visitsShops = task != .selfTest && arguments.request.html == nil
      let sandbox = Sandbox(environment: environment, settings: settings, visitsShops: visitsShops)
      let sandboxProblem = try await sandbox.enter()
      let scraper = Scraper(fetcher: ShopFetcher(settings), isPriceOnly: arguments.isPriceOnly)
      let code = await perform(
        task,
        arguments.request,
        with: scraper,
        sandboxProblem: sandboxProblem
      )
      await scraper.fetcher.close()
      return code
    }
    return 0
  }

  private static func perform(
    _ task: Arguments.Work,
    _ request: ScrapeRequest,
    with scraper: Scraper,
    sandboxProblem: String?
  ) async -> Int32 {
    let isForPeople = isatty(STDOUT_FILENO) == 1
    switch task {
    case .batch:
      await Batch(scraper: scraper, defaults: request).run()
      return 0
    case .single:
      let reading = await scraper.reading(for: request)
      Output.write(reading, isForPeople: isForPeople)
      return reading.status.exitCode
    case .wishList:
      let list = await scraper.wishList(for: request)
      Output.write(list, isForPeople: isForPeople)
      return ReadingStatus(rawValue: list.status.rawValue)?.exitCode ?? 0
    case .probe:
      return await Probe(scraper: scraper).run(request)
    case .selfTest:
      var result = ScraperSelfTest(
        sandboxProblem: sandboxProblem,
        hasBrowser: scraper.fetcher.settings.browser != nil,
        browserProblem: nil
      )
      do { try await scraper.fetcher.testBrowser() } catch { result.browserProblem = "\(error)" }
      Output.write(result, isForPeople: isForPeople)
      return result.browserProblem == nil ? 0 : 1
    }
  }
}
