public struct User: Payload, Identifiable {
  public typealias ID = Identifier<User>

  public var id: ID

  public init(id: ID) {
    self.id = id
  }
}
