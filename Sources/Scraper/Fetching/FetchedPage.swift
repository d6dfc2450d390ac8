import HTTPClient
import ShopLink

/// A shop's answer, and the link that it belongs to after redirects.
public struct FetchedPage: Sendable {
  /// The link asked for; for a short link, the one that it stands for.
  public let requested: ShopLink
  public let response: HTTPResponse

  /// A redirect that keeps the path only adds or drops parameters, and the variant must not be lost
  /// that way.
  public var landed: ShopLink {
    guard response.url != requested.fetchURL, let final = try? ShopLink(text: response.url),
      final.parts.path != requested.parts.path || final.shop != requested.shop
    else { return requested }
    return final
  }

  public var isUnchanged: Bool { response.status == 304 }

  /// Nil after a redirect, since the tag is then another page's.
  public var etag: String? {
    guard landed.url == requested.url, let tag = response.headers["ETag"], tag.utf8.count <= 200
    else { return nil }
    return tag.allSatisfy(\.isASCII) ? tag : nil
  }
}

/// The browser or the relay did not work, which says nothing about the shop.
public struct WayError: Error, CustomStringConvertible {
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}
