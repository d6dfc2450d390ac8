/// The query parameters that say where a visitor came from. Any other one may choose a variant, and stays.
enum TrackingParameters {
  static func contains(_ pair: String) -> Bool {
    let name = pair[...].cut(at: "=").before.lowercased()
    return names.contains(name[...]) || prefixes.contains { name.hasPrefix($0) }
  }

  private static let prefixes = """
    utm_ pk_ mtm_ matomo_ hsa_ _hs mc_ gad_ _ga pd_rd_ pf_rd_ aff_ affiliate algo_ _branch vero_ oly_ trk_ _trk \
    cm_mmc wt_ wt. at_ sc_c bvstate pr_prod_ pr_rec_ pr_ref_ pr_seq
    """.split(separator: " ")

  private static let names = Set(
    """
    gclid gclsrc gbraid wbraid dclid srsltid fbclid msclkid yclid ysclid ttclid twclid li_fat_id igshid igsh epik \
    _gl _kx _ke _pos _sid _ss _psq _fid _openstat ref ref_ referrer referer affid aff awc cjevent cjdata irclickid \
    irgwc clickid click_id ranmid raneaid ransiteid tduid zanpid sscid wgu mkt_tok s_kwcid ef_id cmpid icid ncid \
    campaign campaignid adgroupid spm scm mkevt mkcid mkrid campid toolid customid amdata itmmeta itmprp \
    click_key click_sum phpsessid jsessionid sessionid oscsid zenid
    """.split(separator: " "))
}
