import API
import MagpieClient
import TestStack

extension PrivateThings {
  static let comics = PrivateThings(
    bodies: [
      "addComicIssues": #"{"issues": []}"#,
      "matchComicSeries": #"{"seriesId": "00000000-0000-4000-8000-000000000000"}"#,
      "renameComicList": #"{"name": "Events"}"#, "addToComicList": #"{"issueIds": []}"#,
      "moveComicListEntry": #"{"position": 1}"#, "saveComicHolding": #"{"holding": "owned"}"#,
    ],
    conflicting: ["matchComicSeries"]
  ) { _, owner in
    let client = owner.client
    let series = try await client.call(
      ComicSeriesRoutes.create,
      NewComicSeries(title: "Secret", year: 2020, issues: [NewComicIssue(number: "1")])
    ).id
    try await client.call(ComicSeriesRoutes.follow, series)
    let issue = try await required(
      client.call(ComicSeriesRoutes.issues, series, ComicSectionQuery()).items.first
    ).id
    let list = try await client.call(ComicListRoutes.create, ComicListName(name: "Event")).id
    try await client.call(ComicListRoutes.add, list, ComicIssueIds(issueIds: [issue]))
    return try await [
      "/comics/series": series, "/comics/issues": issue, "/comics/lists": list,
      "/comics/list-entries": required(client.call(ComicListRoutes.entries, list).items.first).id,
    ]
  }
}
