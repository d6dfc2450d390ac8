import Markup
import ShopLink

extension AmazonPage {
  /// The country that the page is priced for, when it is not the marketplace's own.
  var destination: String? {
    guard let ending = link.marketplace?.domain.split(separator: ".").last?.uppercased() else {
      return nil
    }
    let home = ["COM": "US", "UK": "GB"][ending] ?? ending
    let country = statedCountry ?? shownCountry
    return country == home ? nil : country
  }

  /// Whether the product exists, but is not sent to that address.
  var refusesDestination: Bool {
    let blocks: [StaticString] = [
      "outOfStock", "availability", "mir-layout-DELIVERY_BLOCK", "deliveryBlockMessage",
    ]
    return blocks.compactMap { first($0) }.contains {
      Phrase.vocabulary.meaning(of: $0.text.prefix(300)).contains(.undeliverable)
    }
  }

  private var statedCountry: String? {
    let script = document.root.descendants.first { element in
      guard element.tag == .script, let name = element["data-a-state"] else { return false }
      return name.holds("vas-base-vm")
    }
    let inScript = script.flatMap { LooseJSON($0.body) }?["countryCode"]?.text
    guard let code = inScript ?? first("countryCode")?["value"] else { return nil }
    return code.count == 2 && code.allSatisfy(\.isUppercase) ? code.string : nil
  }

  private var shownCountry: String? {
    let ids: [StaticString] = [
      "glow-ingress-line2", "glow-ingress-single-line",
      "contextualIngressPtLabel_deliveryShortLine",
    ]
    let names = ids.compactMap { first($0)?.text.prefix(120).split(separator: .seam).last?.trimmed }
    if let code = names.lazy.compactMap(Country.code(named:)).first { return code }
    // The same line holds a town, or asks for an address.
    guard first("glowDestinationType")?["value"]?.is("COUNTRY") == true else { return nil }
    return names.first.flatMap { ProductDetails.line($0, limit: 60) }
  }
}
