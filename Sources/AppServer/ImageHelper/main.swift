import Glibc

// Image decoders are large C libraries fed by strangers, so they run here: a crash or a bomb costs
// one picture.

let usage = "usage: magpie-image fit|square|barcodes PIXELS < input"
let maximumInputBytes = 20 << 20
let maximumPixels = 52_000_000

/// The reason goes to standard output, apart from whatever the decoders print.
func fail(_ message: String, status: Int32 = 1) -> Never {
  write(STDOUT_FILENO, message + "\n", message.utf8.count + 1)
  exit(status)
}

func confineProcess() {
  let limits: [(__rlimit_resource, rlim_t)] = [
    (RLIMIT_AS, 1 << 30), (RLIMIT_CPU, 20), (RLIMIT_CORE, 0), (RLIMIT_NOFILE, 0),
    (__RLIMIT_NPROC, 0),
  ]
  for (resource, value) in limits {
    var limit = rlimit(rlim_cur: value, rlim_max: value)
    setrlimit(__rlimit_resource_t(resource.rawValue), &limit)
  }
}

func readInput(limit: Int) -> [UInt8] {
  var input: [UInt8] = []
  var chunk = [UInt8](repeating: 0, count: 65536)
  while case let count = read(STDIN_FILENO, &chunk, chunk.count), count > 0 {
    input += chunk[..<count]
    if input.count > limit { fail("The image is larger than \(limit >> 20) MB.") }
  }
  return input
}

func writeOutput(_ bytes: [UInt8]) {
  var rest = bytes[...]
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(STDOUT_FILENO, $0.baseAddress, $0.count) }
    guard count > 0 else { exit(1) }
    rest = rest.dropFirst(count)
  }
}

let arguments = CommandLine.arguments
guard arguments.count == 3,
  arguments[1] == "barcodes" || Framing(rawValue: arguments[1]) != nil,
  let side = Int(arguments[2]), (1...4096).contains(side)
else { fail(usage, status: 2) }

confineProcess()
let input = readInput(limit: maximumInputBytes)
guard let header = ImageHeader(input) else {
  fail("The file is not a JPEG, PNG, WebP or GIF image.")
}
guard header.width * header.height <= maximumPixels else { fail("The image has too many pixels.") }
guard let decoded = Bitmap(decoding: input, as: header.format) else {
  fail("The image is damaged.")
}
guard let framing = Framing(rawValue: arguments[1]) else {
  writeBarcodes(in: decoded, startingAt: min(side, max(header.width, header.height)))
  exit(0)
}
guard let output = decoded.scaled(to: side, framing)?.upright(from: header.orientation)?.webP()
else {
  fail("The image could not be scaled.")
}
writeOutput(output)
