import Fetching
import ScraperContract
import Settings

/// The command line.
struct Arguments {
  enum Mode: Equatable {
    case work(Work)
    case help, version
  }

  enum Work: String {
    case single
    case batch = "--batch"
    case wishList = "--wishlist"
    case probe = "--probe"
    case selfTest = "--self-test"
  }

  struct UsageError: Error {
    let message: String
  }

  static let usage = """
    Usage: magpie-scraper [OPTIONS] URL            read one product, and print one JSON object
           magpie-scraper [OPTIONS] --batch        a request a line in, an object a line out
           magpie-scraper [--html FILE] --wishlist URL
           magpie-scraper [OPTIONS] --probe URL    try each way to the shop, and print what each got

      --price-only     leave out the title and the other details
      --html FILE      read a saved page in place of fetching; - is standard input
      --selector CSS   take the price from the first element that matches
      --also CSS       answer this selector too, in `selected`; may be repeated
      --variant NAME   read this variant, as an earlier answer named it
      --render         run the page's JavaScript in headless Chromium first
      --way WAY        fetch by \(wayNames)
      --explain        add the candidates, with their scores and the reasons
      --wishlist       read one page of a public Amazon wish list
      --self-test      tell whether the sandbox and the browser work
      --help, --version

    Exit: 0 in_stock, out_of_stock, no_offer; 1 error; 2 wrong usage; 3 blocked; 4 not_found, not_product

    Settings:
    \(SettingHelp.text(for: FetchSettings.help + [Sandbox.setting.help]))
    """

  private static let wayNames = FetchWay.allCases.map(\.rawValue).joined(separator: ", ")

  private(set) var mode = Mode.work(.single)
  private(set) var isPriceOnly = false
  /// With `--batch`, the defaults for each line.
  private(set) var request = ScrapeRequest(url: "")

  init(_ words: some Sequence<String>) throws(UsageError) {
    var rest = Array(words)[...]
    var links: [String] = []
    while let word = rest.popFirst() {
      let parts =
        word.hasPrefix("--") ? word.split(separator: "=", maxSplits: 1).map(String.init) : [word]
      func value() throws(UsageError) -> String {
        guard let value = parts.count == 2 ? parts[1] : rest.popFirst() else {
          throw UsageError(message: "\(word) needs a value.")
        }
        return value
      }
      switch word {
      case "--help", "-h", "--version":
        mode = word == "--version" ? .version : .help
        return
      case "--batch", "--wishlist", "--probe", "--self-test":
        guard mode == .work(.single), let work = Work(rawValue: word) else {
          throw UsageError(
            message: "Give only one of --batch, --wishlist, --probe and --self-test."
          )
        }
        mode = .work(work)
      case "--price-only": isPriceOnly = true
      case "--render": request.render = true
      case "--explain": request.explain = true
      case _ where parts[0] == "--html": request.html = try value()
      case _ where parts[0] == "--selector": request.selector = try value()
      case _ where parts[0] == "--also":
        request.selectors = (request.selectors ?? []) + [try value()]
      case _ where parts[0] == "--variant": request.variant = try value()
      case _ where parts[0] == "--way":
        request.way = FetchWay(rawValue: try value())
        guard request.way != nil else {
          throw UsageError(message: "--way must be one of \(Self.wayNames).")
        }
      case _ where word.hasPrefix("-"): throw UsageError(message: "There is no option \(word).")
      default: links.append(word)
      }
    }
    try take(links)
  }

  private mutating func take(_ links: [String]) throws(UsageError) {
    if mode == .work(.probe), request.html != nil || request.way != nil || request.render != nil {
      throw UsageError(
        message: "--probe fetches in every way, so it cannot go with --html, --way or --render."
      )
    }
    if mode == .work(.selfTest) {
      guard links.isEmpty else { throw UsageError(message: "--self-test takes no URL.") }
    } else if mode == .work(.batch) {
      guard links.isEmpty, request.html == nil else {
        throw UsageError(message: "--batch takes its URLs and files from standard input.")
      }
    } else {
      guard links.count == 1 else {
        throw UsageError(
          message: links.isEmpty ? "Give the URL of a page." : "Give one URL, or use --batch."
        )
      }
      guard request.html == nil || request.render == nil else {
        throw UsageError(message: "--render fetches the page, so it cannot go with --html.")
      }
      request.url = links[0]
    }
  }
}
