import Glibc
import Server
import Settings

exit(
  await CommandLineInterface.run(
    Array(CommandLine.arguments.dropFirst()),
    environment: .ofProcess()
  )
)
