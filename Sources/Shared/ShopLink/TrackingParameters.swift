/// The query parameters that say where a visitor came from. Any other one may choose a variant, and
/// stays.
public enum TrackingParameters {
  static func contains(_ pair: String, at path: String) -> Bool {
    let (written, value) = pair[...].cut(at: "=")
    let name = written.lowercased()
    if name == "ref" { return !mayNameArticle(value ?? "", at: path) }
    return names.contains(name[...]) || prefixes.contains { name.hasPrefix($0) }
  }

  /// `ref` is a referrer on most shops, and the article's reference on some. In doubt it stays: two
  /// products for one item do less harm than one product for two.
  private static func mayNameArticle(_ value: Substring, at path: String) -> Bool {
    let page = path.lowercased().split(separator: "/").last ?? ""
    let stem = page.cut(at: ".").before
    let isOnePageForAll =
      genericPages.contains(stem) || stem.isEmpty || page.hasSuffix(".php") || page.contains(".asp")
    // A referrer that has a number in it reads like `sr_1_3`.
    let isPlaceOnPage = value.contains("_") && value.first?.isLowercase == true
    let isCode = value.contains(where: \.isNumber) || value.allSatisfy { !$0.isLowercase }
    return !value.isEmpty && (isOnePageForAll || isCode && !isPlaceOnPage)
  }

  private static let genericPages = Set(
    """
    p product produit producto produto produkt prodotto article artikel articolo item fiche ficha \
    detail details
    """
    .split(separator: " ")
  )

  public static let prefixes = """
    utm_ pk_ mtm_ matomo_ hsa_ _hs mc_ gad_ _ga pd_rd_ pf_rd_ aff_ affiliate algo_ _branch vero_ \
    oly_ trk_ _trk cm_mmc wt_ wt. at_ sc_c bvstate pr_prod_ pr_rec_ pr_ref_ pr_seq
    """.split(separator: " ")

  public static let names = Set(
    """
    gclid gclsrc gbraid wbraid dclid srsltid fbclid msclkid yclid ysclid ttclid twclid li_fat_id \
    igshid igsh epik _gl _kx _ke _pos _sid _ss _psq _fid _openstat ref_ referrer referer affid \
    aff awc cjevent cjdata irclickid irgwc clickid click_id ranmid raneaid ransiteid tduid zanpid \
    sscid wgu mkt_tok s_kwcid ef_id cmpid icid ncid campaign campaignid adgroupid spm scm mkevt \
    mkcid mkrid campid toolid customid amdata itmmeta itmprp lnk click_key click_sum phpsessid \
    jsessionid sessionid oscsid zenid
    """.split(separator: " ")
  )
}
