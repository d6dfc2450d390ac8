import Dispatch
import FoundationEssentials
import Runtime
import ScraperContract

/// `--batch`: answers each line of standard input as soon as it can, several at a time, until the
/// input ends.
struct Batch: Sendable {
  private static let lineLimit = 1 << 16

  let scraper: Scraper
  let defaults: ScrapeRequest

  func run() async {
    Allocator.keepFreedMemory(bytes: 8 << 20)
    let room = DispatchSemaphore(value: ScrapeRequest.batchWidth)
    // A blocking read on a thread of its own suits files and terminals as well as pipes.
    let lines = AsyncStream<String> { sink in
      DispatchQueue(label: "magpie.batch").async {
        while let line = readLine() {
          guard !line.allSatisfy(\.isWhitespace) else { continue }
          room.wait()
          sink.yield(line)
        }
        sink.finish()
      }
    }
    await withDiscardingTaskGroup { group in
      for await line in lines {
        group.addTask {
          await answer(line)
          room.signal()
        }
      }
    }
  }

  private func answer(_ line: String) async {
    let id = (try? JSONDecoder().decode(Identified.self, from: Data(line.utf8)))?.id
    do {
      Output.write(await scraper.reading(for: try request(in: line)), id: id)
    } catch {
      Output.write(
        Reading(url: "", status: .error, message: error.description, cause: error.cause),
        id: id
      )
    }
  }

  private func request(in line: String) throws(Failure) -> ScrapeRequest {
    let invalid = { Failure(cause: .invalidRequest, description: $0) }
    guard line.utf8.count <= Self.lineLimit else {
      throw invalid("The line is longer than \(Self.lineLimit) bytes.")
    }
    var request = defaults
    request.url = line
    guard line.drop(while: \.isWhitespace).hasPrefix("{") else { return request }
    let fields: Fields
    do {
      fields = try JSONDecoder().decode(Fields.self, from: Data(line.utf8))
    } catch DecodingError.typeMismatch(_, let context) {
      throw invalid(
        "The request's \"\(context.codingPath.last?.stringValue ?? "")\" has the wrong type."
      )
    } catch DecodingError.dataCorrupted(let context)
      where context.codingPath.last?.stringValue == "way"
    {
      throw invalid("The request's \"way\" is none that --help lists.")
    } catch {
      throw invalid("The line must be a URL, or a JSON object with a \"url\".")
    }
    guard fields.html != "-" else { throw invalid("In a batch, \"html\" must name a file.") }
    request = ScrapeRequest(
      url: fields.url,
      html: fields.html,
      selector: fields.selector ?? defaults.selector,
      render: fields.render ?? defaults.render,
      explain: fields.explain ?? defaults.explain,
      full: fields.full
    )
    request.selectors = fields.selectors ?? defaults.selectors
    request.variant = fields.variant ?? defaults.variant
    request.way = fields.way ?? defaults.way
    request.etag = fields.etag
    return request
  }

  /// A `ScrapeRequest` but for its id, which other programs than the server may send as a number.
  private struct Fields: Decodable {
    let url: String
    let html: String?
    let selectors: [String]?
    let variant: String?
    let selector: String?
    let render: Bool?
    let way: FetchWay?
    let explain: Bool?
    let full: Bool?
    let etag: String?
  }

  private struct Identified: Decodable {
    let id: RequestID
  }
}
