import HTTPClient
import Markup
import ShopLink

extension FetchedPage {
  /// The link that a short link stands for.
  var shortLinkTarget: ShopLink? {
    if let location = response.headers["Location"].flatMap(requested.parts.resolving) {
      return try? ShopLink(text: location.text)
    }
    return landed.isShortLink ? productNamedByPage : landed
  }

  /// A relay that follows redirects itself does not tell where they led, but the page does.
  private var productNamedByPage: ShopLink? {
    let document = HTMLDocument(bytes: response.body, contentType: response.headers["Content-Type"])
    let canonical = document.root.descendants.first { element in
      element.name == "link" && element["rel"]?.is("canonical") == true
    }
    guard let address = canonical?["href"]?.string, let link = try? ShopLink(text: address),
      let marketplace = link.marketplace
    else { return nil }
    // The canonical address may be a sibling's. The buy form names the variant that is shown.
    guard let field = document.root.first(id: "ASIN")?["value"],
      let shown = Marketplace.asin(field.string)
    else { return link }
    return (try? ShopLink(text: marketplace.productURL(asin: shown))) ?? link
  }
}
