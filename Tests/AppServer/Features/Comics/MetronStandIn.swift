import API
import Foundation
import Synchronization
import TestSupport

/// Answers as Metron's API documentation says, two rows to a page. As in its real replies, an
/// issue's row in a list does not have its series' id.
final class MetronStandIn: Sendable {
  struct Issue {
    let id: Int
    let series: Int
    let number: String
    var date: String
  }

  private static let series = [
    (id: 1, label: "Saga", type: "Single Issue", year: 2012),
    (id: 2, label: "Saga TPB", type: "Trade Paperback", year: 2012),
    (id: 3, label: "Saga", type: "Single Issue", year: 1990),
  ]
  private static let picture = "R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs="

  let issues = Mutex([
    Issue(id: 11, series: 1, number: "1", date: "2012-03-14"),
    Issue(id: 12, series: 1, number: "2", date: "2012-04-11"),
    Issue(id: 13, series: 1, number: "3", date: "2026-12-02"),
    Issue(id: 14, series: 1, number: "4", date: "2026-12-30"),
    Issue(id: 15, series: 1, number: "5", date: "2027-01-06"),
    Issue(id: 21, series: 2, number: "1", date: "2027-01-06"),
    Issue(id: 22, series: 2, number: "2", date: "2027-01-20"),
    Issue(id: 31, series: 3, number: "1", date: "1990-01-01"),
  ])
  let server: StandIn

  var settings: [String: String] {
    [
      "MAGPIE_METRON_URL": server.url + "/api", "MAGPIE_METRON_TOKEN": "secret",
      "MAGPIE_METRON_INTERVAL": "0",
    ]
  }
  var releasePages: [String] {
    server.requests.filter { $0.query["store_date_range_after"] != nil }.compactMap {
      $0.query["page"]
    }
  }

  init() async throws {
    server = try await StandIn { _ in .text("", status: 503) }
    answer { _ in nil }
  }

  /// `exception` may answer first.
  func answer(unless exception: @escaping @Sendable (ServedRequest) async throws -> ServedResponse?)
  {
    server.answer { [weak self] request in
      try await exception(request) ?? self?.reply(to: request) ?? .text("", status: 503)
    }
  }

  private func reply(to request: ServedRequest) -> ServedResponse {
    guard request.path.hasPrefix("/api") else {
      return ServedResponse(
        status: 200,
        headers: [],
        body: .bytes(Array(Data(base64Encoded: Self.picture) ?? Data()))
      )
    }
    guard request.headers["authorization"] == "Bearer secret" else {
      return .json(#"{"detail": "Invalid token."}"#, status: 401)
    }
    let (path, query, issues) = (
      request.path.split(separator: "/"), request.query, issues.withLock { $0 }
    )
    let rows: [String]
    switch (path[1], path.count > 2 ? Int(path[2]) : nil) {
    case ("series", let id?):
      let more =
        #""status": "Ongoing", "publisher": {"id": 4, "name": "Image"}, "desc": "A family in space.", "year_end": null"#
      return .json(
        #"{"id": \#(id), \#(names(of: id)), "series_type": {"name": "\#(Self.series[id - 1].type)"}, \#(more)}"#
      )
    case ("issue", let id?):
      return issues.first { $0.id == id }.map { .json(details(of: $0)) }
        ?? .json(#"{"detail": "Not found."}"#, status: 404)
    case ("series", nil):
      rows = Self.series.filter { $0.label.lowercased().contains(query["name"] ?? "") }.map {
        #"{"id": \#($0.id), "series": "\#($0.label) (\#($0.year))", "year_began": \#($0.year), "volume": 1, "issue_count": 5}"#
      }
    default:
      let days =
        (query["store_date_range_after"] ?? "0")...(query["store_date_range_before"] ?? "9")
      rows = issues.filter {
        days.contains($0.date) && query["series_id", default: "\($0.series)"] == "\($0.series)"
      }
      .map {
        let series = Self.series[$0.series - 1]
        return
          #"{\#(fields(of: $0)), "series": {\#(names(of: $0.series))}, "issue": "\#(series.label) (\#(series.year)) #\#($0.number)"}"#
      }
    }
    let rest = rows.dropFirst(2 * ((Int(query["page"] ?? "1") ?? 1) - 1))
    let next = rest.count > 2 ? #""\#(server.url)/elsewhere""# : "null"
    return .json(
      #"{"count": \#(rows.count), "next": \#(next), "results": [\#(rest.prefix(2).joined(separator: ","))]}"#
    )
  }

  private func names(of series: Int) -> String {
    #""name": "Saga", "volume": 1, "year_began": \#(Self.series[series - 1].year)"#
  }

  private func fields(of issue: Issue) -> String {
    #""id": \#(issue.id), "number": "\#(issue.number)", "store_date": "\#(issue.date)", "image": "\#(server.url)/media/\#(issue.id).gif""#
  }

  private func details(of issue: Issue) -> String {
    """
    {\(fields(of: issue)), "publisher": {"id": 4, "name": "Image"}, "title": "", "name": ["Chapter \(issue.number)"], "desc": "Things happen.",
     "price": "3.99", "price_currency": "USD",
     "series": {"id": \(issue.series), \(names(of: issue.series)), "series_type": {"name": "\(Self.series[issue.series - 1].type)"}},
     "credits": [{"id": 1, "creator": "Test Writer", "role": [{"id": 1, "name": "Writer"}]}]}
    """
  }
}
