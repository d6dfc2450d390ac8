import Markup
import Money

/// A currency's symbol, abbreviation or code, as it stands beside a number.
struct CurrencyMark: Sendable {
  /// What it can stand for, the likeliest first.
  let currencies: [Currency]
  /// It is also an ordinary word or letter, such as `TOP` or `R`, and proves nothing by itself.
  let isWeak: Bool
  private let bytes: [UInt8]

  var length: Int { bytes.count }
  var isCode: Bool { bytes.count == 3 && bytes.allSatisfy(\.isUppercase) }

  static func starting(at index: Int, in text: Bytes) -> CurrencyMark? {
    byFirstByte[Int(text[at: index].lowercased)].first { $0.stands(at: index, in: text) }
  }

  static func ending(at end: Int, in text: Bytes) -> CurrencyMark? {
    byLastByte[Int(text[at: end - 1].lowercased)].first { $0.stands(at: end - $0.length, in: text) }
  }

  private func stands(at start: Int, in text: Bytes) -> Bool {
    for offset in bytes.indices {
      let byte = text[at: start + offset]
      guard byte == bytes[offset] || !isWeak && byte.lowercased == bytes[offset].lowercased else {
        return false
      }
    }
    let end = start + length
    let continuesBefore = Self.startsLetter(bytes[0]) && Self.endsInLetter(text, at: start)
    let continuesAfter = Self.endsInLetter(text, at: end) && Self.startsLetter(text[at: end])
    return !continuesBefore && !continuesAfter
  }

  /// Latin, Greek, Cyrillic, Hebrew and Arabic letters, whose words are parted by spaces.
  private static func startsLetter(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.startsTwoByteLetter
  }

  private static func endsInLetter(_ text: Bytes, at end: Int) -> Bool {
    let last = text[at: end - 1]
    return last.isLetter || (UTF8.isContinuation(last) && text[at: end - 2].startsTwoByteLetter)
  }

  private static let symbols = """
    $=USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU DOP|＄=USD TWD HKD|€=EUR|euro=EUR|euros=EUR|\
    £=GBP EGP|￡=GBP|¥=JPY CNY|￥=JPY CNY|円=JPY|元=CNY TWD HKD|RMB=CNY|₩=KRW|￦=KRW|원=KRW|₹=INR|\
    Rs=INR PKR LKR NPR|Rs.=INR PKR LKR NPR|₨=PKR INR LKR NPR|US$=USD|US $=USD|U$S=USD|$US=USD|\
    C$=CAD|C $=CAD|CA$=CAD|CAD$=CAD|CDN$=CAD|Can$=CAD|$CA=CAD|A$=AUD|AU$=AUD|AU $=AUD|NZ$=NZD|\
    NZ $=NZD|S$=SGD|SG$=SGD|HK$=HKD|NT$=TWD|MX$=MXN|Mex$=MXN|R$=BRL|RD$=DOP|AR$=ARS|$U=UYU|\
    kr=SEK NOK DKK ISK|kr.=DKK SEK NOK ISK|:-=SEK|zł=PLN|zl=PLN|Kč=CZK|Ft=HUF?|lei=RON MDL|лв=BGN|\
    лв.=BGN|₽=RUB|руб=RUB BYN|руб.=RUB BYN|Руб=RUB BYN|рублей=RUB BYN|рубля=RUB BYN|р.=RUB BYN|\
    р=RUB BYN?|Р=RUB?|б.р.=BYN|бел. руб.=BYN|Br=BYN ETB?|₴=UAH|грн=UAH|грн.=UAH|₸=KZT|тг=KZT|\
    тг.=KZT|тенге=KZT|сум=UZS|₺=TRY|TL=TRY|₪=ILS|ש"ח=ILS|₫=VND|đ=VND|VNĐ=VND|฿=THB|บาท=THB|₱=PHP|\
    Rp=IDR|Rp.=IDR|RM=MYR?|₦=NGN|KSh=KES|GH₵=GHS|৳=BDT|Tk=BDT?|₾=GEL|₼=AZN|֏=AMD|₡=CRC|₲=PYG|\
    Gs.=PYG|S/=PEN|S/.=PEN|Fr.=CHF|SFr.=CHF|kn=HRK?|din=RSD?|din.=RSD|дин=RSD|dinara=RSD|KM=BAM?|\
    ден=MKD|R=ZAR?|ر.س=SAR|ر.س.=SAR|ريال=SAR QAR OMR IRR|ریال=IRR|﷼=SAR IRR|SR=SAR?|د.إ=AED|\
    د.إ.=AED|درهم=AED MAD|Dhs=AED MAD|DH=MAD?|ج.م=EGP|ج.م.=EGP|جنيه=EGP|E£=EGP|LE=EGP?|د.ك=KWD|\
    KD=KWD?|د.ب=BHD|BD=BHD?|ر.ع=OMR|ر.ق=QAR|QR=QAR?|د.أ=JOD|JD=JOD?|د.ت=TND|DT=TND?|FCFA=XOF XAF|\
    KČ=CZK|ZŁ=PLN|РУБ=RUB BYN|РУБ.=RUB BYN|рубль=RUB BYN|ГРН=UAH|Грн=UAH|ЛВ=BGN|рсд=RSD|РСД=RSD|\
    сом=KGS|soʻm=UZS|so'm=UZS|so‘m=UZS|сўм=UZS|₮=MNT|դր.=AMD|դրամ=AMD|ლარი=GEL|Lekë=ALL|евро=EUR|\
    ש״ח=ILS|vnđ=VND|đồng=VND|₭=LAK|៛=KHR|Php=PHP|TSh=TZS|USh=UGX|₵=GHS|N=NGN?|Q=GTQ?|Bs.=BOB?|\
    Bs=BOB?|دج=DZD|د.ج=DZD|د.م.=MAD|د.ع=IQD|دينار=KWD JOD BHD TND IQD DZD LYD|圓=TWD|\
    dollars=USD CAD AUD NZD SGD|dólares=USD|reais=BRL|pesos=MXN ARS CLP COP UYU DOP PHP|\
    rupees=INR PKR LKR NPR|تومان=
    """
  private static let commonCodes: Set = [
    "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK",
    "HUF", "RON", "BGN",
    "RUB",
    "UAH", "INR", "CNY", "HKD", "SGD", "KRW", "BRL", "MXN", "CLP", "ZAR", "AED", "SAR", "KWD",
    "BHD", "OMR", "QAR",
    "JOD",
    "TND", "EGP", "ILS", "THB", "VND", "IDR", "MYR", "TWD", "PKR", "KZT", "BYN", "RSD", "NGN",
  ]

  private static let all: [CurrencyMark] =
    (symbols.utf8.split(separator: UInt8(ascii: "|")).map { entry in
      let meanings = entry.drop { !$0.is("=") }.split { !$0.isLetter }
      return CurrencyMark(
        currencies: meanings.compactMap { Currency(String(decoding: $0, as: UTF8.self)) },
        isWeak: entry.last?.is("?") == true,
        bytes: Array(entry.prefix { !$0.is("=") })
      )
    }
    + Currency.all.map { currency in
      CurrencyMark(
        currencies: [currency],
        isWeak: !commonCodes.contains(currency.code),
        bytes: Array(currency.code.utf8)
      )
    })
    .sorted { $0.length > $1.length }

  private static let byFirstByte = table { $0.bytes[0] }
  private static let byLastByte = table { $0.bytes[$0.length - 1] }

  private static func table(by key: (CurrencyMark) -> UInt8) -> [[CurrencyMark]] {
    all.reduce(into: Array(repeating: [], count: 256)) { $0[Int(key($1).lowercased)].append($1) }
  }
}
