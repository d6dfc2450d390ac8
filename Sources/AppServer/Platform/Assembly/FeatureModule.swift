import Database
import Service
import Settings

/// A feature. Its tables always exist and it is always put together, so that switching it off loses
/// nothing: its `init` adds its part of an account in any case, and the rest only while it is in
/// `context.settings.features`.
public protocol FeatureModule: Sendable {
  static var migrations: [Migration] { get }
  static var settings: [SettingHelp] { get }

  @discardableResult
  init(context: Context, registry: Registry, platform: Platform) throws
}
