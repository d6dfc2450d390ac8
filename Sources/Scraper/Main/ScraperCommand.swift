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
    let scraper = { () throws(SettingError) in
      Scraper(fetcher: try ShopFetcher(environment: .ofProcess()), isPriceOnly: arguments.isPriceOnly)
    }
    let isForPeople = isatty(STDOUT_FILENO) == 1
    switch arguments.mode {
    case .help: Console.output(Arguments.usage)
    case .version: Console.output("magpie-scraper \(Release.version), reader \(Reading.currentReader)")
    case .batch: await Batch(scraper: try scraper(), defaults: arguments.request).run()
    case .single:
      let reading = try await scraper().reading(for: arguments.request)
      Output.write(reading, isForPeople: isForPeople)
      return reading.status.exitCode
    case .wishList:
      let list = try await scraper().wishList(for: arguments.request)
      Output.write(list, isForPeople: isForPeople)
      return ReadingStatus(rawValue: list.status.rawValue)?.exitCode ?? 0
    }
    return 0
  }
}
