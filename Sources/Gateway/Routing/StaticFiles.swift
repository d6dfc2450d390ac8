import API
import Compression
import FoundationEssentials
import HTTPServer

/// The web app's files. They are read once at the start, so no request ever names a path on disk.
struct StaticFiles: Sendable {
  private struct File {
    let type: String
    /// Text is kept compressed only.
    let bytes: [UInt8]
    let isCompressed: Bool
    let tag: String
  }

  private static let contentSecurityPolicy = """
    default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src \
    'self'; connect-src 'self'; media-src 'self' blob:; manifest-src 'self'; worker-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'
    """
  private static let textTypes = [
    "html": "text/html; charset=utf-8", "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml", "webmanifest": "application/manifest+json",
    "txt": "text/plain; charset=utf-8",
  ]
  private static let binaryTypes = [
    "png": "image/png", "webp": "image/webp", "ico": "image/x-icon", "woff2": "font/woff2",
    "zip": "application/zip",
  ]

  private var files: [String: File] = [:]

  init(folder: String) {
    for name in (try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? [] {
      let ending = URL(filePath: name).pathExtension
      guard let type = Self.textTypes[ending] ?? Self.binaryTypes[ending],
        let bytes = FileManager.default.contents(atPath: "\(folder)/\(name)").map(Array.init)
      else { continue }
      let packed = Self.textTypes[ending] == nil ? nil : try? Gzip.compress(bytes, level: 9)
      files["/" + name] = File(
        type: type,
        bytes: packed ?? bytes,
        isCompressed: packed != nil,
        tag: Self.entityTag(of: bytes)
      )
    }
  }

  /// The hash is FNV-1a, which is the same on every gateway, unlike Swift's own.
  private static func entityTag(of bytes: [UInt8]) -> String {
    let offsetBasis: UInt64 = 0xcbf2_9ce4_8422_2325
    let prime: UInt64 = 0x100_0000_01b3
    let hash = bytes.reduce(offsetBasis) { hash, byte in (hash ^ UInt64(byte)) &* prime }
    return "W/\"\(String(hash, radix: 36))\""
  }

  /// Any address that is no file is one of the app's screens. Names under `/assets/` hold a hash of
  /// their content.
  func response(for request: ServedRequest) -> ServedResponse {
    let path = request.path
    let isScreen =
      !path.hasPrefix("/assets/") && path.split(separator: "/").last?.contains(".") != true
    guard let file = files[isScreen ? "/index.html" : path] else {
      return .problem(.notFound(.noSuchPage))
    }
    var headers = [
      ("Content-Type", file.type), ("ETag", file.tag), ("Vary", "Accept-Encoding"),
      (
        "Cache-Control",
        path.hasPrefix("/assets/") ? "public, max-age=31536000, immutable" : "no-cache"
      ),
      ("Content-Security-Policy", Self.contentSecurityPolicy),
    ]
    if request.headers["if-none-match"] == file.tag {
      return ServedResponse(status: 304, headers: headers)
    }
    guard file.isCompressed, !request.acceptsGzip else {
      if file.isCompressed { headers.append(("Content-Encoding", "gzip")) }
      return ServedResponse(headers: headers, body: .bytes(file.bytes))
    }
    return ServedResponse(
      headers: headers,
      body: .bytes((try? Gzip.decompress(file.bytes, limit: .max)) ?? [])
    )
  }
}
