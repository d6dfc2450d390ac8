public enum MediaRoutes {
  public static let picture = Route<Picture.ID, Empty, Download>(
    "getPicture",
    .get,
    "/media/{id}",
    access: .anyone,
    summary: "A stored picture, as WebP; it never changes"
  )

  static let group = RouteGroup("Media", [picture])
}

public enum Picture {
  public typealias ID = Identifier<Picture>
}

extension Identifier where Owner == Picture {
  /// Relative to Magpie's address, so that it holds under whichever name a client reaches it by.
  public var url: String { "\(RouteInfo.prefix)/media/\(self)" }
}
