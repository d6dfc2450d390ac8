import API
import Database
import Foundation
import HTTPClient
import MagpieClient
import Money
import Server
import Service
import TestStack
import TestSupport
import Testing

@Suite struct ProfileTests {
  @Test func anUpdateChangesOnlyWhatItNames() async throws {
    try await TestStack.run { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      try await user.client.call(
        AccountRoutes.update,
        ProfileUpdate(username: "Mag.pie", timeZone: "America/Argentina/Salta")
      )
      let me = try await user.client.call(
        AccountRoutes.update,
        ProfileUpdate(language: .it, homeCurrency: Currency("JPY"))
      )
      #expect(
        [me.firstName, me.username, me.timeZone, me.homeCurrency.code] == [
          "Test", "Mag.pie", "America/Argentina/Salta", "JPY",
        ]
      )
      for (field, value, status) in [
        ("username", "mag.PIE", 409), ("username", "<b>", 422), ("timeZone", "../etc/passwd", 422),
        ("language", "xx", 422), ("homeCurrency", "XXY", 422),
      ] {
        let response = try await stack.send(
          "PATCH",
          "/api/v1/me",
          body: #"{"\#(field)": "\#(value)"}"#,
          token: other.token
        )
        #expect(try response.status == status && response.json["field"]?.text == field)
      }
    }
  }

  @Test func anAvatarIsReplacedAndRemovedWithoutLeftovers() async throws {
    let photo = try await TestPicture.draw("JPEG", width: 900, height: 600)
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      func upload(_ file: Data) async throws -> String {
        try await #require(
          user.client.call(AccountRoutes.setAvatar, Upload(file, options: Empty())).avatarUrl
        )
      }
      let (old, new) = try await (upload(photo), upload(photo))
      #expect(
        try await refusal { try await upload(Data("<svg onload='x()'/>".utf8)) }?.code
          == "bad-picture"
      )
      #expect(try await TestPicture.inspect(stack.send("GET", new).body)["size"] == "256x256")
      #expect(try await stack.send("GET", old).status == 404)
      try await user.client.call(AccountRoutes.removeAvatar)
      #expect(try await user.client.call(AccountRoutes.me).avatarUrl == nil)
      #expect(try await stack.db.one("SELECT count(*) FROM picture") == 0)
    }
  }

  @Test func anExportMovesToAnotherMagpie() async throws {
    let photo = try await TestPicture.draw("PNG", width: 300, height: 300)
    let ntfy = try await StandIn { _ in .json("{}") }
    var file = Data()
    try await TestStack.run { stack in
      stack.application.registry.personalData.add(Diary())
      let user = try await stack.signUp(language: .it, timeZone: "Europe/Rome")
      try await user.client.call(AccountRoutes.update, ProfileUpdate(username: "mover"))
      try await user.client.call(AccountRoutes.setAvatar, Upload(photo, options: Empty()))
      try await stack.notify(user, "Old news")
      try await user.addChannel(.ntfy, ChannelTarget(url: "\(ntfy.url)/topic", token: "tk_secret"))
      let time = TimeOfDay(minutesSinceMidnight: 600)
      try await user.client.call(
        NotificationRoutes.updatePreferences,
        NotificationPreferencesUpdate(channels: ["broadcast": []], digestTime: time)
      )
      file = try await user.client.call(AccountRoutes.export).data
      #expect(!String(decoding: file, as: UTF8.self).contains("argon2"))
    }
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      for _ in 1...2 {
        #expect(
          try await user.client.call(AccountRoutes.import, Upload(file, options: Empty())).skipped
            == ["diary"]
        )
      }
      let me = try await user.client.call(AccountRoutes.me)
      #expect(
        [me.username, me.timeZone, me.email] == ["mover", "Europe/Rome", user.email]
          && me.avatarUrl != nil
      )
      #expect(try await user.inbox().map(\.title) == ["Old news"])
      let preferences = try await user.client.call(NotificationRoutes.preferences)
      #expect(
        "\(preferences.digestTime)" == "10:00"
          && preferences.kinds.first { $0.kind == "broadcast" }?.channels == []
      )
      try await stack.notify(user)
      #expect(ntfy.requests.map { $0.headers["authorization"] } == ["Bearer tk_secret"])

      for bad in [
        "{}", "no JSON", String(repeating: "[", count: 100_000),
        #"{"format": "magpie-account", "version": 2, "parts": {}}"#,
      ] {
        #expect(
          try await refusal {
            try await user.client.call(
              AccountRoutes.import,
              Upload(Data(bad.utf8), options: Empty())
            )
          }?.status == 422
        )
      }
    }
  }

  @Test func anExportTooLargeForMemoryComesBackWhole() async throws {
    try await TestStack.run { stack in
      let library = Library()
      stack.application.registry.personalData.add(library)
      let user = try await stack.signUp()
      let file = try await user.client.call(AccountRoutes.export).data
      #expect(file.count > 4 << 20)
      try await user.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      #expect(library.books.restored.all.map(\.text) == Library.Books.texts)
      #expect(Set(library.books.restored.all.map(\.transaction)).count == Library.Books.texts.count)
    }
  }

  @Test func deletionAsksEachModuleAndLeavesNoTrace() async throws {
    let photo = try await TestPicture.draw("PNG", width: 30, height: 30)
    try await TestStack.run { stack in
      let diary = Diary()
      stack.application.registry.personalData.add(diary)
      let user = try await stack.signUp()
      try await user.client.call(AccountRoutes.setAvatar, Upload(photo, options: Empty()))
      try await stack.notify(user)
      try await user.client.call(
        DeviceRoutes.register,
        Browser(service: "https://push.example").registration
      )
      try await user.client.call(AgendaRoutes.renewFeed)
      #expect(
        try await refusal {
          try await user.client.call(
            AccountRoutes.delete,
            AccountDeletion(currentPassword: "wrong")
          )
        }?.status == 403
      )
      try await user.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      #expect(diary.erased.all == [user.id])
      for trace in [user.email, user.id.description] { #expect(try await !stack.stores(trace)) }
      #expect(
        try await stack.db.one(
          "SELECT (SELECT count(*) FROM picture) + (SELECT count(*) FROM push_device)"
        ) == 0
      )
    }
  }
}

/// A module that only one of the two Magpies has.
private struct Library: PersonalData {
  struct Books: PersonalList {
    static let texts = (0..<5).map { String(repeating: "\($0)", count: 900_000) }

    let name = "books"
    let restored = Recorder<(text: String, transaction: String)>()

    func export(of user: User.ID, in tx: Transaction, to write: (String) throws -> Void) throws {
      for text in Self.texts { try write(text) }
    }

    func restore(_ text: String, for user: User.ID, in tx: Transaction) async throws {
      restored.add((text, try await tx.one("SELECT pg_current_xact_id()::text")))
    }
  }

  let name = "library"
  let books = Books()
  var longList: (any PersonalList)? { books }

  func export(of user: User.ID, in tx: Transaction) -> [String: Int] { ["shelves": 1] }
  func restore(_ part: [String: Int], for user: User.ID, in tx: Transaction) {}
  func erase(_ user: User.ID, in tx: Transaction) {}
}

private struct Diary: PersonalData {
  let name = "diary"
  let erased = Recorder<User.ID>()

  func export(of user: User.ID, in tx: Transaction) -> JSONValue { ["entries": 1] }
  func restore(_ part: JSONValue, for user: User.ID, in tx: Transaction) {}
  func erase(_ user: User.ID, in tx: Transaction) { erased.add(user) }
}
