import API
import Foundation
import Imports
import Localization
import Money
import Service
import ShopLink

/// A reply of Keepa's product request, a list of its products, or one of them. Its tables are lists
/// of links.
enum KeepaFile {
  private struct Item: Decodable {
    let asin: String
    let domainId: Int
    let title: String?
    let lastUpdate: Int?
    let csv: [[Int]?]?
  }

  private static let domains = [
    1: "com", 2: "co.uk", 3: "de", 4: "fr", 5: "co.jp", 6: "ca", 8: "it", 9: "es", 10: "in",
    11: "com.mx", 12: "com.br",
  ]
  /// Its tracking overview has a desired price for each kind of offer, in the user's language. That
  /// of a used one is no target for the price that Magpie reads.
  static let targetHeadings = [
    ("New", "Desired price"), ("Nuovo", "Prezzo desiderato"), ("Neu", "Wunschpreis"),
    ("Neuf", "Prix souhaité"), ("Nuevo", "Precio deseado"), ("Novo", "Preço desejado"),
  ].flatMap { new, desired in ["Buy Box", "Amazon", new].map { "\($0): \(desired)" } }

  private static let buyBox = 18
  private static let amazon = 0
  private static let lowestNew = 1

  static func rows(in file: ImportFile) throws -> [FileRow<TrackingImporter.Item>] {
    guard file.isJSON else { return try LinkList.rows(in: file) }
    return try file.json(expected: "Keepa's product JSON") { root in
      let members = try root.members()
      let products = try members["asin"] == nil ? (members["products"] ?? root).entries() : [root]
      return try products.enumerated().map { index, product in
        let fields = try product.fields()
        return try FileRow(.product(index + 1), label: fields["title"] ?? fields["asin"] ?? "") {
          .tracking(try tracking(of: product.decoded()))
        }
      }
    }
  }

  private static func tracking(of item: Item) throws -> PortableTracking {
    guard let market = domains[item.domainId].flatMap({ Marketplace(host: "www.amazon.\($0)") }),
      let currency = Currency(market.currency)
    else {
      throw Problem.unreadable(.unknownKeepaDomain(domain: item.domainId))
    }
    guard let asin = Marketplace.asin(item.asin) else {
      throw Problem.unreadable(.notAnAsin(text: item.asin))
    }
    return PortableTracking(
      url: market.productURL(asin: asin),
      title: item.title,
      history: try history(of: item, in: currency)
    )
  }

  /// The buy box is what Magpie reads, so it comes first. It holds time, price and shipping; the
  /// others time and price.
  private static func history(
    of item: Item,
    in currency: Currency
  ) throws -> [PortableTracking.Stretch] {
    for kind in [buyBox, amazon, lowestNew] {
      let numbers = item.csv?.dropFirst(kind).first.flatMap(\.self) ?? []
      let width = kind == buyBox ? 3 : 2
      guard numbers.count.isMultiple(of: width) else {
        throw Problem.unreadable(.keepaHistoryCutShort(kind: kind))
      }
      func amount(_ units: Int) -> Amount? {
        units > 0 ? Amount(units: Int64(units), decimals: currency.decimals) : nil
      }
      let stretches = try stride(from: 0, to: numbers.count, by: width).map { start in
        let isLast = start + width == numbers.count
        let end = isLast ? max(item.lastUpdate ?? 0, numbers[start]) : numbers[start + width]
        return try PortableTracking.Stretch(
          from: time(numbers[start]),
          to: time(end),
          price: amount(numbers[start + 1]).map { Money($0, currency) },
          shipping: width == 3 ? amount(numbers[start + 2]) : nil
        )
      }
      if stretches.contains(where: { $0.price != nil }) { return stretches }
    }
    return []
  }

  /// Keepa counts minutes from 2011.
  private static func time(_ minutes: Int) throws -> Date {
    guard (0...100_000_000).contains(minutes) else {
      throw Problem.unreadable(.unreadableKeepaTime(time: minutes))
    }
    return Date(timeIntervalSince1970: Double(minutes + 21_564_000) * 60)
  }
}
