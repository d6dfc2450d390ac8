import API
import Foundation
import HTTPClient
import Media
import PlatformAssembly
import Runtime
import Server
import TestStack
import TestSupport
import Testing

@Suite struct MediaTests {
  private func scale(_ file: some Sequence<UInt8>) async throws -> Subprocess.Finished {
    try await Subprocess.run(
      builtExecutable("magpie-image"),
      ["fit", "100"],
      input: Array(file),
      errors: .discarded,
      deadline: .seconds(60)
    )
  }

  @Test(arguments: ["JPEG", "PNG", "WEBP", "GIF"])
  func everyFormatBecomesWebPWithoutCameraData(format: String) async throws {
    let scaled = try await scale(TestPicture.draw(format, width: 400, height: 200))
    #expect(
      try await TestPicture.inspect(scaled.output) == [
        "format": "WEBP", "size": "100x50", "red": "top left", "camera": "",
      ]
    )
  }

  @Test(arguments: 2...8)
  func aPhotoIsTurnedAsPillowWouldShowIt(orientation: Int) async throws {
    let photo = try await TestPicture.draw("JPEG", width: 100, height: 50, orientation: orientation)
    let (expected, found) = try await (
      TestPicture.inspect(photo), TestPicture.inspect(scale(photo).output)
    )
    #expect([found["size"], found["red"]] == [expected["size"], expected["red"]])
  }

  @Test func aClaimOfTooManyPixelsIsRefusedBeforeDecoding() async throws {
    var file = try await Array(TestPicture.draw("PNG", width: 10, height: 10))
    file.replaceSubrange(16..<24, with: [0, 1, 0, 0, 0, 1, 0, 0])
    #expect(try await scale(file).text == "The image has too many pixels.\n")
  }

  @Test(arguments: ["JPEG", "PNG", "WEBP", "GIF"])
  func damagedFilesNeverCrashTheHelper(format: String) async throws {
    let whole = try await Array(TestPicture.draw(format, width: 40, height: 20, orientation: 6))
    var random = SeededRandom(seed: 3)
    for round in 0..<24 {
      var file = round.isMultiple(of: 3) ? Array(whole.prefix(random.int(1...whole.count))) : whole
      for _ in 0..<round % 3 {
        file[random.int(0...min(90, file.count - 1))] = UInt8(random.int(0...255))
      }
      #expect(try await [.code(0), .code(1)].contains(scale(file).exit), "round \(round)")
    }
  }

  @Test func aShopsPictureIsFetchedOnceThroughTheRelayAndServedForGood() async throws {
    let photo = try await TestPicture.draw("JPEG", width: 400, height: 200)
    let relay = try await StandIn {
      $0.query["url"] == "https://shop.example/a.jpg"
        ? .init(body: .bytes(Array(photo))) : .html("No", status: 404)
    }
    try await TestStack.run(settings: ["MAGPIE_FETCH_RELAY": "\(relay.url)/?url={url}"]) { stack in
      let media = stack.application.platform.media
      let id = try await media.fetch("https://shop.example/a.jpg", as: .fitting(200))
      #expect(
        try await media.fetch("https://shop.example/a.jpg", as: .fitting(200)) == id
          && relay.requests.count == 1
      )
      let served = try await stack.send("GET", id.url)
      #expect(
        served.headers["Content-Type"] == "image/webp"
          && served.headers["Cache-Control"]?.contains("immutable") == true
      )
      #expect(try await TestPicture.inspect(served.body)["size"] == "200x100")
      #expect(
        try await refusal {
          try await media.fetch("https://shop.example/gone.jpg", as: .fitting(200))
        }?.status == 422
      )
    }
  }
}
