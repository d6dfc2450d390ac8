import API
import Foundation
import HTTPClient
import MagpieClient
import PantryFeature
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct CatalogueTests {
  @Test func theMostChosenNameComesFirst() async throws {
    try await TestStack.inMarch { stack, user in
      let (second, third) = try await (stack.signUp(), stack.signUp())
      try await user.putAway("Oat flakes", barcode: "042563008123")
      let entry = try await second.client.call(
        BarcodeRoutes.addEntry,
        "0042563008123",
        NewBarcodeEntry(name: "Oats")
      )
      try await third.client.call(
        BarcodeRoutes.choose,
        "042563008123",
        BarcodeChoice(entryId: entry.id)
      )
      let lookup = try await user.client.call(BarcodeRoutes.lookUp, "0042563008123")
      #expect(lookup.gtin == "00042563008123" && lookup.product?.name == "Oat flakes")
      #expect(
        lookup.matches.map { "\($0.name) \($0.timesChosen) \($0.isMyChoice)" } == [
          "Oats 2 false", "Oat flakes 1 true",
        ]
      )
      #expect(
        try await refusal { try await user.client.call(BarcodeRoutes.lookUp, "042563008124") }?
          .status == 422
      )

      try await user.putAway("The shop's own ham", barcode: "2001234567893")
      #expect(try await second.client.call(BarcodeRoutes.lookUp, "2001234567893").matches.isEmpty)
      let cheese = try await user.putAway(
        "Cheese",
        barcode: "019402888703402331030012241527040510160126"
      )
      #expect(
        cheese.quantity == 1.224 && cheese.unit == "kg" && cheese.expiresOn == day("2027-04-05")
      )
    }
  }

  @Test func aSisterCatalogueGivesTheNameAndPictureOfWhatIsNoFood() async throws {
    let picture = try await TestPicture.draw("JPEG", width: 200, height: 200)
    let pictures = try await StandIn { _ in ServedResponse(body: .bytes(Array(picture))) }
    let product =
      #""product_name": "Soap", "product_type": "beauty", "image_front_small_url": "https://i.example/1.jpg""#
    let sister = try await StandIn { _ in .json(#"{"status": 1, "product": {\#(product)}}"#) }
    let source = try await StandIn { request in
      guard request.query["product_type"] == "all" else {
        return .json(#"{"status": 0}"#, status: 404)
      }
      return ServedResponse(status: 302, headers: [("Location", sister.url + request.path)])
    }
    let settings = [
      "MAGPIE_FOOD_FACTS_URL": source.url, "MAGPIE_FETCH_RELAY": pictures.url + "/?url={url}",
    ]
    try await TestStack.inMarch(settings: settings) { stack, user in
      let match = try await user.client.call(BarcodeRoutes.lookUp, "4006381333931").matches.first
      #expect(match?.sourceUrl == "https://world.openbeautyfacts.org/product/4006381333931")
      try await user.putAway("Hand soap", barcode: "4006381333931")
      try await stack.settle()
      #expect(try await stack.send("GET", #require(await user.stock().first?.image)).isSuccess)
    }
  }

  @Test func openFoodFactsIsAskedOnceAndWithinItsLimit() async throws {
    let source = try await StandIn { request in
      guard request.path == "/api/v2/product/4006381333931.json" else {
        return .json(#"{"status": 0, "status_verbose": "product not found"}"#, status: 404)
      }
      return .json(
        #"{"status": 1, "product": {"product_name": "Muesli", "brands": "Mill", "quantity": ""}}"#
      )
    }
    try await TestStack.inMarch(settings: ["MAGPIE_FOOD_FACTS_URL": source.url]) { stack, user in
      func scan(_ number: Int) async throws {
        let digits = String(800_000_000_000 + number)
        try await user.client.call(
          BarcodeRoutes.lookUp,
          digits + String(GTIN.checkDigit(after: digits))
        )
      }
      for _ in 0..<2 {
        let match = try await user.client.call(BarcodeRoutes.lookUp, "4006381333931").matches.first
        #expect(match?.name == "Muesli" && match?.description == "Mill" && match?.sourceUrl != nil)
        try await scan(0)
      }
      #expect(
        source.requests.count == 2
          && source.requests[0].headers["user-agent"]?.hasPrefix("Magpie/") == true
      )
      for number in 1...20 { try await scan(number) }
      #expect(source.requests.count == 15)

      stack.clock.advance(seconds: 61)
      source.answer { _ in .text("slow down", status: 503) }
      for number in [0, 20, 21] { try await scan(number) }
      #expect(source.requests.count == 16)
    }
  }

  @Test func theServerReadsEveryKindOfSymbolFromAPicture() async throws {
    let symbols = [
      ("EAN13", "4006381333931", "04006381333931"), ("EAN8", "96385074", "00000096385074"),
      ("UPCA", "042563008123", "00042563008123"), ("UPCE", "04252614", "00042100005264"),
      ("PDF417", "FARM box 7", "]L2FARM box 7"),
      ("Code128", "(01)94028887034023(10)A1(17)270405", "94028887034023"),
      ("DataMatrix", "(01)94028887034023(10)A1(17)270405", "94028887034023"),
    ]
    try await TestStack.inMarch { _, user in
      for (format, text, key) in symbols {
        let picture: Data = try await Python.run("draw_barcode", ["format": format, "text": text])
        let codes = try await user.client.call(
          BarcodeRoutes.scan,
          Upload(picture, options: Empty())
        ).codes
        let lookup = try await user.client.call(
          BarcodeRoutes.lookUp,
          #require(codes.first, "\(format)")
        )
        #expect(
          lookup.code == key && lookup.expiresOn == (text.hasPrefix("(") ? day("2027-04-05") : nil)
        )
      }
      let noPicture = Upload(Data("text".utf8), options: Empty())
      #expect(
        try await refusal { try await user.client.call(BarcodeRoutes.scan, noPicture) }?.status
          == 422
      )
    }
  }
}
