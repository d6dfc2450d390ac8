import Foundation

/// A service that many people pay for, and the words by which banks name it.
struct KnownService: Sendable {
  let name: String
  let category: BuiltInCategory
  private let spellings: [[String]]

  static let all =
    list(
      .music,
      """
      Spotify, Apple Music, Amazon Music, YouTube Music, Deezer, Tidal, Qobuz, SoundCloud, \
      Audible, Storytel, SiriusXM
      """
    )
    + list(
      .video,
      """
      Netflix, Disney+=disney plus=disneyplus, Prime Video=primevideo, Apple TV+, \
      YouTube Premium=youtubepremium, HBO Max=hbomax, Hulu, \
      Paramount+=paramount plus=paramountplus, Peacock, Crunchyroll, DAZN, NOW TV=nowtv, MUBI, \
      Sky TV=sky italia=sky digital=sky deutschland, Discovery+=discovery plus=discoveryplus, \
      Twitch, Plex
      """
    )
    + list(
      .shopping,
      """
      Amazon Prime=amzn prime=amazonprime=amznprime, Costco Membership, Walmart+=walmart plus, \
      Deliveroo Plus, Uber One, Glovo Prime, DashPass, HelloFresh, Zalando Plus
      """
    )
    + list(
      .tech,
      """
      iCloud+=icloud, Apple One, Google One, Google Workspace=gsuite, Microsoft 365=office 365, \
      Dropbox, Adobe Creative Cloud=adobe, GitHub, JetBrains, ChatGPT=openai, \
      Claude Pro=claude ai, 1Password, Bitwarden, NordVPN, Mullvad, Proton, Notion, Canva, Figma, \
      Backblaze, Hetzner, DigitalOcean, Fastmail
      """
    )
    + list(
      .other,
      """
      PlayStation Plus, Xbox Game Pass=game pass, Nintendo Switch Online, Kindle Unlimited, \
      Marvel Unlimited, Duolingo, Strava, Headspace, Patreon, Discord Nitro, LinkedIn Premium, \
      The New York Times=nytimes, The Economist
      """
    )

  /// The service whose name occurs in `text` as whole words.
  static func named(in text: String) -> KnownService? {
    let words = words(in: text)
    for start in words.indices {
      let rest = words[start...]
      for service in byFirstWord[words[start], default: []] {
        if service.spellings.contains(where: { rest.starts(with: $0) }) { return service }
      }
    }
    return nil
  }

  static func words(in text: String) -> [String] {
    let text = text.prefix(300).lowercased()
    let spelled = text.utf8.contains(UInt8(ascii: "+")) ? text.replacing("+", with: " plus ") : text
    return spelled.split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  private static let byFirstWord = all.reduce(into: [String: [KnownService]]()) { index, service in
    for spelling in service.spellings { index[spelling[0], default: []].append(service) }
  }

  private static func list(_ category: BuiltInCategory, _ text: String) -> [KnownService] {
    text.components(separatedBy: ", ").map { entry in
      let names = entry.components(separatedBy: "=")
      return KnownService(name: names[0], category: category, spellings: names.map(words))
    }
  }
}
