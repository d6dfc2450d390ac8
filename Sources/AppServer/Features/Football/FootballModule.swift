import Database
import PlatformAssembly
import Service
import Settings

public struct FootballModule: FeatureModule {
  public static let migrations: [Migration] = []
  public static let settings: [SettingHelp] = []

  public init(context: Context, registry: Registry, platform: Platform) throws {}
}
