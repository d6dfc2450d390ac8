import Crypto
import Database
import Server
import Testing

@Suite struct ReleasedMigrationTests {
  /// A database that has run one of these never runs it again, so a change would reach new
  /// installations alone.
  private static let digests = [
    "accounts 1": "2uIhyDXo",
    "accounts 2": "3P33tQlX",
    "accounts 3": "OBy8iy8N",
    "accounts 4": "H3s-Or-H",
    "accounts 5": "IEBQxCjp",
    "agenda 1": "T_-gyzoJ",
    "clock 1": "j7gZvx7f",
    "comics 1": "HVBlgnht",
    "comics 2": "1ViM1Di2",
    "comics 3": "lyVd0Pro",
    "football 1": "TRwslhM9",
    "football 2": "xfKwaGqn",
    "idempotency 1": "nN-mJxeZ",
    "imports 1": "ffoR_Crd",
    "imports 2": "k3DOoGHE",
    "jobs 1": "8MvWoQ_v",
    "jobs 2": "wx8rSQoA",
    "ledger 1": "dF1mYjRY",
    "media 1": "t7s5N6Qn",
    "notifications 1": "CZ2GN1bJ",
    "notifications 2": "tEy5C25Q",
    "pantry 1": "3DyLYxVU",
    "pantry 2": "YwWOrxTo",
    "pantry 3": "s7-s9ywZ",
    "presence 1": "ffKRMLKS",
    "prices 1": "eE9cKt6b",
    "prices 2": "jKdFWwrQ",
    "prices 3": "6h9EwFuW",
    "queues 1": "CciVMNTL",
    "queues 2": "qWO1j7pv",
    "rates 1": "zj3azXy3",
    "search 1": "a0HgNiEE",
    "shops 1": "bARWnFQF",
    "shops 2": "klZqoN18",
    "subscriptions 1": "CjlVk3in",
    "subscriptions 2": "qZfu7KaM",
    "today 1": "eTawtNeq",
    "trackings 1": "ZODwhxzn",
    "trackings 2": "IJjyBVtv",
  ]

  @Test func noReleasedMigrationHasChanged() {
    let present = Dictionary(
      uniqueKeysWithValues: Application.migrations.map { migration in
        (
          migration.name,
          Array(SHA256.digest(migration.script.description.utf8).prefix(6)).base64URL
        )
      }
    )
    #expect(present == Self.digests, "List a new migration here; never edit one that is listed.")
  }
}
