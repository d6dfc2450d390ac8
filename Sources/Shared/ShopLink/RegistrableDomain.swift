import CPSL

/// The part of a host name that one owner holds, by the Public Suffix List: `shop.co.uk` for
/// `eu.shop.co.uk`.
public enum RegistrableDomain {
  /// Platforms that give each shop a name under their own. The list has others, such as
  /// `wixsite.com`.
  private static let hostedPlatforms: Set = [
    "myshopify.com", "mybigcommerce.com", "bigcartel.com", "squarespace.com", "storenvy.com",
    "company.site",
    "square.site", "gumroad.com", "itch.io", "bandcamp.com", "myshopline.com", "mitiendanube.com",
    "base.shop",
  ]

  // libpsl only reads the list once it is loaded, so threads can share it.
  nonisolated(unsafe) private static let list = psl_latest(nil)

  /// An IP address, and a name that has no such part, stand for themselves.
  public static func of(_ host: String) -> String {
    let isAddress = host.hasPrefix("[") || host.allSatisfy { $0.isNumber || $0 == "." }
    guard !isAddress else { return host }
    let found = host.withCString { name in
      psl_registrable_domain(list, name).map { String(cString: $0) }
    }
    guard let domain = found else { return host }
    guard hostedPlatforms.contains(domain) else { return domain }
    let labels = domain.split(separator: ".").count + 1
    return host.split(separator: ".").suffix(labels).joined(separator: ".")
  }
}
