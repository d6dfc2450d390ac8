import Gateway
import Glibc
import Runtime
import Settings

let usage = """
  Usage: magpie-gateway [--probe]

  Serves Magpie's HTTP API and web app, and passes requests on to magpie-server. SIGHUP reloads the certificate.

  Options:
    --probe
        print the address of the running gateway; exit 1 unless it listens and its server works

  Settings:
  \(SettingHelp.text(for: GatewaySettings.help))
  """

@MainActor func exitingOnFailure(_ work: () async throws -> Void) async {
  do { try await work() } catch {
    Console.error("magpie-gateway: \(error)")
    exit(error is SettingError ? 2 : 1)
  }
}

switch Array(CommandLine.arguments.dropFirst()) {
case []:
  await exitingOnFailure {
    let signals = Signals.stream(of: [SIGTERM, SIGINT, SIGHUP])
    let gateway = try await Gateway(GatewaySettings(.ofProcess()))
    for await _ in signals.prefix(while: { $0 == SIGHUP }) { gateway.reloadCertificate() }
    await gateway.stop()
  }
case ["--probe"]:
  await exitingOnFailure {
    guard let address = try await Gateway.probe(GatewaySettings(.ofProcess())) else { exit(1) }
    Console.output(address)
  }
case ["--help"], ["-h"]:
  Console.output(usage)
case ["--version"]:
  Console.output("magpie-gateway \(Release.version)")
default:
  Console.error(usage)
  exit(2)
}
