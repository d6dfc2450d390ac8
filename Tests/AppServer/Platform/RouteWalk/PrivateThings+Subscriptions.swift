extension PrivateThings {
  static let subscriptions = PrivateThings { _, _ in [:] }
}
