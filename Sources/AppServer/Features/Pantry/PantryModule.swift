import Database
import PlatformAssembly
import Service
import Settings

public struct PantryModule: FeatureModule {
  public static let migrations: [Migration] = []
  public static let settings: [SettingHelp] = []

  public init(context: Context, registry: Registry, platform: Platform) throws {}
}
