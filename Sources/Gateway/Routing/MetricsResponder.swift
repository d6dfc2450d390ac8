import API
import HTTPServer
import Runtime
import Wire

/// Serves `/metrics` on an address of its own: the gateway's, and then what a server says.
struct MetricsResponder: HTTPResponder {
  let statistics: RequestStatistics
  let wire: WireClient

  func bodyLimit(for request: ServedRequest) -> Int { 0 }
  func refuseBody(of request: ServedRequest, over limit: Int) -> ServedResponse {
    ServedResponse(status: 413)
  }

  func respond(to request: ServedRequest) async -> ServedResponse {
    guard request.path == "/metrics" else {
      return .problem(
        .notFound(.noSuchPage, detail: "There is no such page; metrics are at /metrics.")
      )
    }
    let answer = try? await wire.send(WireRequest(operation: Metric.operation, deadline: 5))
    let fromServer = answer?.status == 200 ? try? answer?.body.bytes : nil
    let own =
      statistics.metrics + [
        Metric(
          "up",
          help: "1 while a server and its database answer.",
          value: fromServer == nil ? 0 : 1
        ),
        .residentMemory(of: "gateway"),
      ]
    return ServedResponse(
      headers: [("Content-Type", "text/plain; version=0.0.4; charset=utf-8")],
      body: .bytes(own.flatMap(\.text.utf8) + (fromServer ?? []))
    )
  }
}
