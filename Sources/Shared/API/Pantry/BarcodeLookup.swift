public struct BarcodeLookup: Payload {
  /// What names the product: the GTIN, or the text of a PDF417 symbol that holds none.
  public var code: String
  /// Fourteen digits.
  public var gtin: String?
  public var expiresOn: Day?
  public var weightKg: Double?
  public var lot: String?
  /// What the household put away under this code before.
  public var product: Grocery?
  /// From the shared catalogue, the most chosen first.
  public var matches: [BarcodeEntry]

  public init(
    code: String,
    gtin: String? = nil,
    expiresOn: Day? = nil,
    weightKg: Double? = nil,
    lot: String? = nil,
    product: Grocery? = nil,
    matches: [BarcodeEntry]
  ) {
    self.code = code
    self.gtin = gtin
    self.expiresOn = expiresOn
    self.weightKg = weightKg
    self.lot = lot
    self.product = product
    self.matches = matches
  }
}

public struct BarcodeEntry: Payload, Identifiable {
  public typealias ID = Identifier<BarcodeEntry>

  public var id: ID
  public var name: String
  public var description: String?
  public var timesChosen: Int
  public var isMyChoice: Bool
  /// Set when it comes from Open Food Facts, whose licence asks that it be credited with this link.
  public var sourceUrl: String?
  /// An address on this Magpie, some moments after the first look-up.
  public var image: String?

  public init(
    id: ID,
    name: String,
    description: String? = nil,
    timesChosen: Int,
    isMyChoice: Bool,
    sourceUrl: String? = nil
  ) {
    self.id = id
    self.name = name
    self.description = description
    self.timesChosen = timesChosen
    self.isMyChoice = isMyChoice
    self.sourceUrl = sourceUrl
  }
}

public struct NewBarcodeEntry: Payload {
  public var name: String
  public var description: String?

  public init(name: String, description: String? = nil) {
    self.name = name
    self.description = description
  }
}

public struct BarcodeChoice: Payload {
  public var entryId: BarcodeEntry.ID

  public init(entryId: BarcodeEntry.ID) {
    self.entryId = entryId
  }
}

public struct ScanResult: Payload {
  /// Each starts with its symbology identifier, such as `]E0`, and can be looked up as it is.
  public var codes: [String]

  public init(codes: [String]) {
    self.codes = codes
  }
}

public enum BarcodeRoutes {
  public static let lookUp = Route<String, Empty, BarcodeLookup>(
    "lookUpBarcode",
    .get,
    "/pantry/barcodes/{code}",
    access: .user,
    summary: "What a barcode says, and what it is called; 422 for a wrong check digit"
  )
  public static let addEntry = Route<String, NewBarcodeEntry, BarcodeEntry>(
    "addBarcodeEntry",
    .post,
    "/pantry/barcodes/{code}/entries",
    access: .user,
    status: 201,
    summary: "Name a barcode in the shared catalogue, and choose that name"
  )
  public static let choose = Route<String, BarcodeChoice, BarcodeEntry>(
    "chooseBarcodeEntry",
    .put,
    "/pantry/barcodes/{code}/choice",
    access: .user,
    summary: "Pick one of its entries"
  )
  public static let removeEntry = Route<BarcodeEntry.ID, Empty, Empty>(
    "removeBarcodeEntry",
    .delete,
    "/admin/barcode-entries/{id}",
    access: .admin,
    summary: "Remove a catalogue entry"
  )
  public static let scan = Route<Empty, Upload<Empty>, ScanResult>(
    "scanBarcodes",
    .post,
    "/pantry/scans",
    access: .user,
    bodyLimit: 20 << 20,
    summary: "Find the barcodes in a JPEG, PNG, WebP or GIF picture, which is not kept"
  )

  static let group = RouteGroup(
    "Barcodes",
    feature: .pantry,
    [lookUp, addEntry, choose, removeEntry, scan]
  )
}
