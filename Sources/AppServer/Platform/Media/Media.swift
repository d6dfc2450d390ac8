import API
import Crypto
import Database
import Foundation
import HTTPClient
import Runtime
import Service

/// Pictures, kept in PostgreSQL and served from Magpie's own address, so that a browser tells no
/// shop what it shows.
public struct Media: Sendable {
  public static let migrations = [
    Migration(
      "media",
      1,
      """
      CREATE TABLE picture (
        id uuid PRIMARY KEY,
        webp bytea NOT NULL,
        source_hash bytea UNIQUE,
        created_at timestamptz NOT NULL
      );
      ALTER TABLE picture ALTER webp SET STORAGE EXTERNAL;
      """
    )
  ]

  private let context: Context
  private let helper = PictureHelper()

  public init(context: Context, registry: Registry) {
    self.context = context
    addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    routes.on(MediaRoutes.picture) { call in
      let webP = try await bytes(of: call.path, in: context.db).orNotFound(.noSuchPicture)
      call.reply.setHeader("Cache-Control", "public, max-age=31536000, immutable")
      return Download(data: webP, contentType: "image/webp")
    }
  }

  /// Checks and re-encodes a file. What is no picture is a 422 that names `field`.
  public func scale(
    _ file: Data,
    to shape: PictureShape,
    field: String = "body"
  ) async throws -> ScaledPicture {
    ScaledPicture(webP: Data(try await helper.run(shape.arguments, on: file, field: field)))
  }

  /// Each with its symbology identifier in front.
  public func barcodes(in file: Data) async throws -> [String] {
    try await helper.run(["barcodes", "2400"], on: file, field: "body").split(separator: 0).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  public func store(_ picture: ScaledPicture, in db: some SQLRunner) async throws -> Picture.ID {
    try await insert(picture, source: nil, in: db)
  }

  /// Downloads a picture unless that has been done before. Throws a 422 `Problem` where trying
  /// again cannot help. Callers that name the same address share the picture.
  public func fetch(
    _ url: String,
    as shape: PictureShape,
    trust: HTTPRequest.Trust = .shop
  ) async throws -> Picture.ID {
    let source = Data(SHA256.digest((shape.arguments + [url]).joined(separator: " ").utf8))
    if let known: Picture.ID = try await context.db.first(
      "SELECT id FROM picture WHERE source_hash = \(source)"
    ) {
      return known
    }
    let response: HTTPResponse
    do {
      // Shops would otherwise send AVIF to a client that does not say.
      response = try await context.http.send(
        HTTPRequest(
          url: url,
          trust: trust,
          headers: ["Accept": "image/webp,image/jpeg,image/png,image/gif"]
        )
      )
    } catch {
      switch error {
      case .addressRefused, .invalidRequest, .tooLarge, .tooManyRedirects:
        throw Problem(422, "bad-picture", .pictureUnreachable, detail: "\(error)", field: "url")
      default: throw error
      }
    }
    guard response.isSuccess else {
      let status = [404, 410].contains(response.status) ? 422 : 502
      throw Problem(
        status,
        "bad-picture",
        .pictureStatus(status: response.status),
        field: "url",
        retryAfter: response.retryAfter
      )
    }
    return try await insert(
      scale(Data(response.body), to: shape, field: "url"),
      source: source,
      in: context.db
    )
  }

  public func bytes(of id: Picture.ID, in db: some SQLRunner) async throws -> Data? {
    try await db.first("SELECT webp FROM picture WHERE id = \(id)")
  }

  public func remove(_ id: Picture.ID?, in db: some SQLRunner) async throws {
    try await db.execute("DELETE FROM picture WHERE id = \(id)")
  }

  private func insert(
    _ picture: ScaledPicture,
    source: Data?,
    in db: some SQLRunner
  ) async throws -> Picture.ID {
    try await db.one(
      """
      INSERT INTO picture (id, webp, source_hash, created_at)
      VALUES (\(Picture.ID()), \(picture.webP), \(source), \(context.clock.now))
      ON CONFLICT (source_hash) DO UPDATE SET source_hash = excluded.source_hash RETURNING id
      """
    )
  }
}
