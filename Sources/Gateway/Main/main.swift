import Gateway
import Glibc
import Runtime
import Settings

let usage = """
  Usage: magpie-gateway

  Serves Magpie's HTTP API and web app, and passes requests on to magpie-server.

  Settings:
  \(SettingHelp.text(for: GatewaySettings.help))
  """

switch Array(CommandLine.arguments.dropFirst()) {
case []:
  do {
    let stopSignals = Signals.stream(of: [SIGTERM, SIGINT])
    let gateway = try await Gateway(GatewaySettings(.ofProcess()))
    for await _ in stopSignals { break }
    await gateway.stop()
  } catch {
    Console.error("magpie-gateway: \(error)")
    exit(error is SettingError ? 2 : 1)
  }
case ["--help"], ["-h"]:
  Console.output(usage)
case ["--version"]:
  Console.output("magpie-gateway \(Release.version)")
default:
  Console.error(usage)
  exit(2)
}
