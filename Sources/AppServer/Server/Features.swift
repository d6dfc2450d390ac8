import Database
import Service
import Settings

/// The feature modules. Their tables always exist, so that switching one off loses nothing.
public struct Features: Sendable {
  static let migrations: [Migration] = []
  static let settings: [SettingHelp] = []

  init(context: Context, platform: Platform, registry: Registry) throws {}
}
