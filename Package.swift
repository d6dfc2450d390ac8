// swift-tools-version: 6.2
import PackageDescription

let strictSettings: [SwiftSetting] = [
  .enableUpcomingFeature("MemberImportVisibility"),
  .enableUpcomingFeature("ExistentialAny"),
]

/// Swift 6.3's optimizer crashes on some async throwing functions when it merges the ends of their
/// branches. The flag is kept from `Shared`, because an app cannot depend on a target that has one.
func settings(in folder: String) -> [SwiftSetting] {
  let keepsBranchesApart = SwiftSetting.unsafeFlags(
    ["-Xllvm", "-sink-common-insts=false"],
    .when(configuration: .release)
  )
  // Lets the reader inline the page's accessors.
  let sharesItsCode = SwiftSetting.unsafeFlags(
    ["-cross-module-optimization"],
    .when(configuration: .release)
  )
  if folder == "Shared/Markup" { return strictSettings + [sharesItsCode] }
  return strictSettings + (folder.hasPrefix("AppServer") ? [keepsBranchesApart] : [])
}

/// Folders that the build copies beside the executables, by target.
let resources = [
  "Localization": "../../../Shared/Translations",
  "Prices": "Demo/Pictures",
]

/// Dependencies are written as a list of words, so that each target reads as a row of the map.
func named(_ names: String) -> [Target.Dependency] {
  names.split(whereSeparator: \.isWhitespace).map { .target(name: String($0)) }
}

func system(_ name: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(
    name: name,
    path: "Sources/Shared/C/\(name)",
    pkgConfig: pkgConfig,
    providers: [.apt([apt])]
  )
}

func library(_ name: String, in folder: String, uses names: String = "") -> Target {
  .target(
    name: name,
    dependencies: named(names),
    path: "Sources/\(folder)",
    resources: resources[name].map { [.copy($0)] },
    swiftSettings: settings(in: folder)
  )
}

func executable(_ name: String, in folder: String, uses names: String) -> Target {
  .executableTarget(
    name: name,
    dependencies: named(names),
    path: "Sources/\(folder)",
    swiftSettings: settings(in: folder)
  )
}

func support(_ name: String, in folder: String, uses names: String) -> Target {
  .target(name: name, dependencies: named(names), path: "Tests/\(folder)")
}

func tests(_ name: String, in folder: String, uses names: String) -> Target {
  .testTarget(name: name, dependencies: named(names), path: "Tests/\(folder)")
}

let cLibraries = [
  system("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev"),
  system("CCurl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev"),
  .systemLibrary(name: "CGD", path: "Sources/Shared/C/CGD", providers: [.apt(["libgd-dev"])]),
  .systemLibrary(
    name: "CGettextPO",
    path: "Sources/Shared/C/CGettextPO",
    providers: [.apt(["libgettextpo-dev"])]
  ),
  system("CGLib", pkgConfig: "glib-2.0", apt: "libglib2.0-dev"),
  system("CLibpq", pkgConfig: "libpq", apt: "libpq-dev"),
  system("CMicrohttpd", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev"),
  system("COpenSSL", pkgConfig: "libcrypto", apt: "libssl-dev"),
  .systemLibrary(name: "CPSL", path: "Sources/Shared/C/CPSL", providers: [.apt(["libpsl-dev"])]),
  system("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
  .systemLibrary(
    name: "CWslay",
    path: "Sources/Shared/C/CWslay",
    providers: [.apt(["libwslay-dev"])]
  ),
  system("CXML2", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
  system("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
  .systemLibrary(name: "CLinux", path: "Sources/Shared/C/CLinux"),
  // GMime's own pkg-config file has flags that SwiftPM warns of.
  .target(
    name: "CGMime",
    dependencies: named("CGLib"),
    path: "Sources/Shared/C/CGMime",
    cSettings: [.unsafeFlags(["-I/usr/include/gmime-3.0"])],
    linkerSettings: [.linkedLibrary("gmime-3.0"), .linkedLibrary("gobject-2.0")]
  ),
  .target(
    name: "CTextDecoding",
    path: "Sources/Shared/C/CTextDecoding",
    linkerSettings: [.linkedLibrary("icuuc"), .linkedLibrary("uchardet")]
  ),
  .target(
    name: "CZXing",
    path: "Sources/Shared/C/CZXing",
    linkerSettings: [.linkedLibrary("ZXing")]
  ),
]

let shared = [
  library("Money", in: "Shared/Money"),
  library("API", in: "Shared/API", uses: "Money"),
  library("MagpieClient", in: "Shared/Client", uses: "API"),
  library("Settings", in: "Shared/Settings"),
  library("Runtime", in: "Shared/Runtime", uses: "CLinux Settings"),
  library("Wire", in: "Shared/Wire", uses: "Runtime Settings"),
  library("HTTPClient", in: "Shared/HTTPClient", uses: "CCurl Runtime Settings"),
  library("Crypto", in: "Shared/Crypto", uses: "COpenSSL CSodium"),
  library("MailFormat", in: "Shared/MailFormat", uses: "CGMime"),
  library("Markup", in: "Shared/Markup", uses: "CTextDecoding CXML2"),
  library("Compression", in: "Shared/Compression", uses: "CZlib"),
  library("ShopLink", in: "Shared/ShopLink", uses: "CPSL"),
  library("ScraperContract", in: "Shared/ScraperContract", uses: "Money"),
]

let scraper = [
  library("Extraction", in: "Scraper/Extraction", uses: "Markup Money ScraperContract ShopLink"),
  library(
    "Fetching",
    in: "Scraper/Fetching",
    uses: "CWslay HTTPClient Markup Runtime ScraperContract Settings ShopLink"
  ),
  executable(
    "ScraperMain",
    in: "Scraper/Main",
    uses: "Extraction Fetching HTTPClient Money Runtime ScraperContract Settings ShopLink"
  ),
]

let gateway = [
  library("HTTPServer", in: "Gateway/HTTPServer", uses: "CMicrohttpd Runtime"),
  library(
    "Gateway",
    in: "Gateway/Routing",
    uses: "API Compression HTTPServer Runtime Settings Wire"
  ),
  executable("GatewayMain", in: "Gateway/Main", uses: "Gateway Runtime Settings"),
]

let platform = [
  library(
    "Localization",
    in: "AppServer/Platform/Localization",
    uses: "API CGettextPO Money Runtime"
  ),
  library("Database", in: "AppServer/Platform/Database", uses: "API CLibpq Money Runtime"),
  library("Jobs", in: "AppServer/Platform/Jobs", uses: "API Database Runtime"),
  library(
    "Service",
    in: "AppServer/Platform/Service",
    uses: "API Crypto Database HTTPClient Jobs Localization Money Runtime Settings Wire"
  ),
  library(
    "Mail",
    in: "AppServer/Platform/Mail",
    uses: "API Crypto Database HTTPClient Jobs MailFormat Money Runtime Service Settings"
  ),
  library(
    "Media",
    in: "AppServer/Platform/Media",
    uses: "API Crypto Database HTTPClient Runtime Service"
  ),
  library(
    "Accounts",
    in: "AppServer/Platform/Accounts",
    uses: """
      API Crypto Database HTTPClient Jobs Localization Mail Media Money Runtime Service Settings
      """
  ),
  library(
    "Notifications",
    in: "AppServer/Platform/Notifications",
    uses: """
      API Accounts Crypto Database HTTPClient Jobs Localization Mail Media Money Runtime Service
      Settings
      """
  ),
  library(
    "Households",
    in: "AppServer/Platform/Households",
    uses: "API Accounts Crypto Database Jobs Localization Notifications Runtime Service"
  ),
  library("Agenda", in: "AppServer/Platform/Agenda", uses: "API Accounts Database Runtime Service"),
  library(
    "Rates",
    in: "AppServer/Platform/Rates",
    uses: "API Database HTTPClient Jobs Markup Money Runtime Service Settings"
  ),
  library(
    "Imports",
    in: "AppServer/Platform/Imports",
    uses: """
      API Accounts CArchive Compression Crypto Database Jobs Localization Markup Money Runtime
      Service
      """
  ),
  library(
    "Today",
    in: "AppServer/Platform/Today",
    uses: "API Accounts Database Jobs Localization Notifications Runtime Service"
  ),
  library(
    "Spending",
    in: "AppServer/Platform/Spending",
    uses: "API Accounts Database Money Rates Runtime Service"
  ),
  library("Listings", in: "AppServer/Platform/Listings", uses: "API Service"),
  library(
    "Ledger",
    in: "AppServer/Platform/Ledger",
    uses: """
      API Accounts Database Households Localization Mail Money Notifications Rates Runtime
      Service Today
      """
  ),
  library(
    "PlatformAssembly",
    in: "AppServer/Platform/Assembly",
    uses: """
      API Accounts Agenda Database Households Imports Ledger Listings Localization Mail Media
      Notifications Rates Service Settings Spending Today
      """
  ),
  executable("ImageHelper", in: "AppServer/ImageHelper", uses: "CGD CZXing"),
]

let server = [
  library(
    "Prices",
    in: "AppServer/Features/Prices",
    uses: """
      API Accounts Agenda Crypto Database HTTPClient Households Imports Jobs Listings
      Localization Media Money Notifications PlatformAssembly Rates Runtime ScraperContract
      Service Settings ShopLink Spending Today
      """
  ),
  library(
    "Subscriptions",
    in: "AppServer/Features/Subscriptions",
    uses: """
      API Accounts Agenda Crypto Database Imports Jobs Ledger Listings Localization MailFormat
      Markup Media Money Notifications PlatformAssembly Rates Runtime Service Settings Spending
      Today
      """
  ),
  library(
    "PantryFeature",
    in: "AppServer/Features/Pantry",
    uses: """
      API Accounts Agenda Crypto Database HTTPClient Households Imports Jobs Ledger Listings
      Localization Media Money Notifications PlatformAssembly Rates Runtime Service Settings
      Spending Today
      """
  ),
  library(
    "Comics",
    in: "AppServer/Features/Comics",
    uses: """
      API Accounts Agenda Crypto Database HTTPClient Imports Jobs Localization Markup Media
      Money Notifications PlatformAssembly Runtime Service Settings Spending Today
      """
  ),
  library(
    "Football",
    in: "AppServer/Features/Football",
    uses: """
      API Accounts Agenda Crypto Database HTTPClient Households Imports Jobs Localization Markup
      Media Money Notifications PlatformAssembly Runtime Service Settings Today
      """
  ),
  library(
    "Server",
    in: "AppServer/Server",
    uses: """
      API Accounts Comics Database Football Jobs PantryFeature PlatformAssembly Prices Runtime
      Service Settings Subscriptions Wire
      """
  ),
  executable("ServerMain", in: "AppServer/Main", uses: "Server Settings"),
]

/// A test of the whole stack may look into any part of the platform.
let services = """
  API Crypto HTTPClient Money Runtime Settings \
  \(platform.filter { $0.type == .regular }.map(\.name).joined(separator: " "))
  """
let stack = "\(services) MagpieClient Server HTTPServer TestSupport TestStack"
let testing = [
  support("TestSupport", in: "Support/Basics", uses: "HTTPServer Runtime"),
  support(
    "TestStack",
    in: "Support/Stack",
    uses: "\(services) Gateway MagpieClient Prices ScraperContract Server TestSupport Wire"
  ),
  .executableTarget(
    name: "ReaderProbe",
    dependencies: named("Extraction Money ShopLink"),
    path: "Tests/Benchmarks/Reader/Probe"
  ),
  tests(
    "SharedTests",
    in: "Shared/Core",
    uses: "API Compression MagpieClient Money Runtime Settings TestSupport Wire"
  ),
  tests("CryptoTests", in: "Shared/Crypto", uses: "Crypto TestSupport"),
  tests(
    "ScraperTests",
    in: "Scraper",
    uses: """
      Extraction Fetching HTTPClient HTTPServer Markup Money Runtime ScraperContract Settings
      ShopLink TestSupport
      """
  ),
  tests("GatewayTests", in: "Gateway", uses: "\(stack) Compression Gateway Wire"),
  tests("PlatformTests", in: "AppServer/Platform", uses: "\(stack) Wire"),
  tests(
    "PricesTests",
    in: "AppServer/Features/Prices",
    uses: "\(stack) Prices ScraperContract ShopLink"
  ),
  tests(
    "SubscriptionsTests",
    in: "AppServer/Features/Subscriptions",
    uses: "\(stack) Subscriptions"
  ),
  tests("PantryTests", in: "AppServer/Features/Pantry", uses: "\(stack) PantryFeature"),
  tests("ComicsTests", in: "AppServer/Features/Comics", uses: "\(stack) Comics"),
  tests("FootballTests", in: "AppServer/Features/Football", uses: "\(stack) Football"),
  tests("EndToEndTests", in: "EndToEnd", uses: "\(stack) Wire"),
]

let package = Package(
  name: "Magpie",
  platforms: [.macOS(.v14), .iOS(.v17), .watchOS(.v10)],
  products: [
    .executable(name: "magpie-gateway", targets: ["GatewayMain"]),
    .executable(name: "magpie-image", targets: ["ImageHelper"]),
    .executable(name: "magpie-scraper", targets: ["ScraperMain"]),
    .executable(name: "magpie-server", targets: ["ServerMain"]),
    .library(name: "MagpieClient", targets: ["MagpieClient", "API", "Money"]),
  ],
  targets: cLibraries + shared + scraper + gateway + platform + server + testing,
  cxxLanguageStandard: .cxx17
)
