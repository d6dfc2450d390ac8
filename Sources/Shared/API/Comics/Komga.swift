#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct KomgaStatus: Payload {
  public struct Connection: Payload {
    public var url: String
    public var isSyncing: Bool
    public var syncedAt: Date?
    /// Why the last sync failed.
    public var failure: String?
    /// Since it was connected: issues newly marked as read, and books that could not be taken.
    public var markedCount: Int
    public var skippedCount: Int
  }

  public var connection: Connection?

  public init(connection: Connection?) {
    self.connection = connection
  }
}

public struct ConnectKomga: Payload {
  public var url: String
  public var apiKey: String

  public init(url: String, apiKey: String) {
    self.url = url
    self.apiKey = apiKey
  }
}

public enum KomgaRoutes {
  public static let get = Route<Empty, Empty, KomgaStatus>(
    "getKomga",
    .get,
    "/comics/komga",
    access: .user,
    summary: "The user's Komga, and how its last sync went"
  )
  public static let connect = Route<Empty, ConnectKomga, KomgaStatus>(
    "connectKomga",
    .put,
    "/comics/komga",
    access: .user,
    summary: "Take read marks from a Komga server every hour"
  )
  public static let sync = Route<Empty, Empty, KomgaStatus>(
    "syncKomga",
    .post,
    "/comics/komga/syncs",
    access: .user,
    summary: "Take Komga's new read marks now"
  )
  public static let disconnect = Route<Empty, Empty, Empty>(
    "disconnectKomga",
    .delete,
    "/comics/komga",
    access: .user,
    summary: "Forget Komga and its key; the marks stay"
  )

  static let group = RouteGroup("Komga", feature: .comics, [get, connect, sync, disconnect])
}
