/// The part of a store that a product belongs to. Unlike a shop's own category, it is the same in
/// every language.
public enum Department: String, Codable, Sendable, CaseIterable {
  case electronics
  case computers
  case phones
  case videoGames = "video-games"
  case appliances
  case homeKitchen = "home-kitchen"
  case furniture
  case garden
  case tools
  case automotive
  case clothing
  case shoes
  case accessories
  case beauty
  case health
  case groceries
  case baby
  case toys
  case sports
  case pets
  case books
  case musicFilm = "music-film"
  case office
}
