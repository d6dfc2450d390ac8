// The fitting tool's way into the reader. Each input line names a page. It is answered with the
// page's features, or, when the line names a file of weights, with what the reader makes of the
// page under those.
import Extraction
import Foundation
import Money
import ShopLink

struct Request: Decodable {
  let url: String
  let html: String
  let prices: [Amount]?
  let weights: String?
}

var models: [String: ReaderModel] = [:]
while let line = readLine() {
  let request = try JSONDecoder().decode(Request.self, from: Data(line.utf8))
  let page = PageSource(
    link: try ShopLink(text: request.url),
    bytes: Array(try Data(contentsOf: URL(filePath: request.html)))
  )
  let answer: any Encodable
  if let path = request.weights {
    var options = try ReadingOptions(wantsDetails: false)
    options.model =
      try models[path]
      ?? JSONDecoder().decode(ReaderModel.self, from: Data(contentsOf: URL(filePath: path)))
    models[path] = options.model
    answer = page.reading(options)
  } else {
    answer = page.observation(pricedAt: request.prices ?? [])
  }
  print(String(decoding: try JSONEncoder().encode(answer), as: UTF8.self))
}
