/// On whose behalf the current task works, so that what is shared can be shared fairly.
public enum Requester {
  /// All that a server does without being asked.
  public static let background = "background"

  /// A user's id, a visitor's address, or `background`. Nil in a process that works for nobody
  /// else.
  @TaskLocal public static var current: String?
}
