extension PrivateThings {
  static let pantry = PrivateThings { _, _ in [:] }
}
