import API
import Foundation
import Runtime
import Service

/// Keeps a browser's refresh token out of scripts' reach.
enum RefreshCookie {
  static let name = "magpie_refresh"
  private static let attributes = "Path=\(RouteInfo.prefix)/auth; HttpOnly; SameSite=Strict"
  /// The longest that browsers allow. Each refresh starts it again.
  private static let lifetime = Int(TimeInterval.days(400))

  static func set<Path, Input>(
    _ token: RefreshToken,
    for call: Call<Path, Input>,
    publicURL: String
  ) {
    // A browser drops a `Secure` cookie that comes over plain HTTP, as it does on a LAN.
    let isSecure = (call.header("origin") ?? publicURL).hasPrefix("https://")
    call.reply.addCookie(
      "\(name)=\(token); Max-Age=\(lifetime); \(attributes)\(isSecure ? "; Secure" : "")"
    )
  }

  static func clear(in reply: Reply) {
    reply.addCookie("\(name)=; Max-Age=0; \(attributes)")
  }
}
