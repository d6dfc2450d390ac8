import Fetching
import ScraperContract
import Settings

/// The command line.
struct Arguments {
  enum Mode {
    case single, batch, wishList, help, version
  }

  struct UsageError: Error {
    let message: String
  }

  static let usage = """
    Usage: magpie-scraper [OPTIONS] URL            read one product, and print one JSON object
           magpie-scraper [OPTIONS] --batch        a request a line in, an object a line out
           magpie-scraper [--html FILE] --wishlist URL

      --price-only     leave out the title and the other details
      --html FILE      read a saved page in place of fetching; - is standard input
      --selector CSS   take the price from the first element that matches
      --render         run the page's JavaScript in headless Chromium first
      --explain        add the candidates, with their scores and the reasons
      --wishlist       read one page of a public Amazon wish list
      --help, --version

    Exit: 0 in_stock, out_of_stock, no_offer; 1 error; 2 wrong usage; 3 blocked; 4 not_found, not_product

    Settings:
    \(SettingHelp.text(for: ShopFetcher.settings))
    """

  private(set) var mode = Mode.single
  private(set) var isPriceOnly = false
  /// With `--batch`, the defaults for each line.
  private(set) var request = ScrapeRequest(url: "")

  init(_ words: some Sequence<String>) throws(UsageError) {
    var rest = Array(words)[...]
    var links: [String] = []
    while let word = rest.popFirst() {
      let parts = word.hasPrefix("--") ? word.split(separator: "=", maxSplits: 1).map(String.init) : [word]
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
      case "--batch", "--wishlist":
        guard mode == .single else { throw UsageError(message: "Give only one of --batch and --wishlist.") }
        mode = word == "--batch" ? .batch : .wishList
      case "--price-only": isPriceOnly = true
      case "--render": request.render = true
      case "--explain": request.explain = true
      case _ where parts[0] == "--html": request.html = try value()
      case _ where parts[0] == "--selector": request.selector = try value()
      case _ where word.hasPrefix("-"): throw UsageError(message: "There is no option \(word).")
      default: links.append(word)
      }
    }
    if mode == .batch {
      guard links.isEmpty, request.html == nil else {
        throw UsageError(message: "--batch takes its URLs and files from standard input.")
      }
    } else {
      guard links.count == 1 else {
        throw UsageError(message: links.isEmpty ? "Give the URL of a page." : "Give one URL, or use --batch.")
      }
      guard request.html == nil || request.render == nil else {
        throw UsageError(message: "--render fetches the page, so it cannot go with --html.")
      }
      request.url = links[0]
    }
  }
}
