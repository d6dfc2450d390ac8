/// The part of a store that a product belongs to. The list is fixed, so that a client can translate
/// it.
public enum ProductDepartment: String, OpenEnum {
  case electronics, computers, phones, appliances, furniture, garden, tools, automotive, clothing,
    shoes, accessories
  case beauty, health, groceries, baby, toys, sports, pets, books, office, unknown
  case videoGames = "video-games"
  case homeKitchen = "home-kitchen"
  case musicFilm = "music-film"
}

public struct DepartmentCount: Payload, Equatable {
  public var id: ProductDepartment
  /// Of listed products.
  public var count: Int

  public init(id: ProductDepartment, count: Int) {
    self.id = id
    self.count = count
  }
}
