import API
import Service

/// What each module contributes to a shared screen, such as the agenda.
public struct ModuleParts<Part: Sendable>: Sendable {
  private let parts = ModuleList<(module: Feature?, part: Part)>()

  public init() {}

  /// Without a module, it is the platform's own.
  public func add(_ part: Part, of module: Feature?) {
    parts.add((module, part))
  }

  /// Those of the modules in `wanted`, or else of all that the user has not hidden.
  public func shown(to user: User, wanted: [Feature]? = nil) -> [(module: Feature?, part: Part)] {
    parts.all.filter { module, _ in
      guard let module else { return wanted == nil }
      return wanted?.contains(module) ?? !user.hiddenModules.contains(module)
    }
  }
}
