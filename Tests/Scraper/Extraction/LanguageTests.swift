import ScraperContract
import Testing

struct LanguageTests {
  /// Each trap comes first and has the price's own markup, so only its words tell it apart.
  @Test(arguments: [
    "Aylık €12", "KDV hariç €33", "Вы экономите €12", "Оплата частинами від €12",
    "4 دفعات بقيمة €12", "€12 شهرياً",
    "€33 غير شامل الضريبة", "ค่าจัดส่ง €12", "€33 ไม่รวมภาษี", "TIẾT KIỆM €12", "Trả góp €12",
    "Cicilan €12",
    "€12/bulan", "부가세 별도 €33", "优惠券 €12", "本体価格 €33", "ΑΡΧΙΚΗ ΤΙΜΗ €59", "€12 miesięcznie",
    "Megtakarítás: €12",
    "12 תשלומים של €12", "€33 zzgl. gesetzl. MwSt.", "Minimum order €12",
  ])
  func knowsWhatAnAmountIsFor(trap: String) throws {
    #expect(
      try read(shopPage("<p class=price>\(trap)</p><p class=price>€39.90</p>")).summary
        == "in_stock 39.90 EUR"
    )
  }

  @Test(arguments: [
    "ขออภัยสินค้าหมด", "HẾT HÀNG", "ΕΞΑΝΤΛΗΜΕΝΟ", "نفذت الكمية", "Товар отсутствует",
    "Nu este în stoc", "재고 없음",
    "Ce modèle n'est plus en stock", "<button>Notify me</button>",
  ])
  func knowsThatItIsSoldOut(notice: String) throws {
    #expect(
      try read(shopPage("<p class=price>€39.90</p><p>\(notice)</p>", button: "")).status
        == .outOfStock
    )
  }

  @Test(arguments: [
    ("12万8000円", "128000 JPY"), ("12.8万円", "128000 JPY"), ("3만 9,000원", "39000 KRW"),
    ("3만5천원", "35000 KRW"),
    ("Rp 1,2 juta", "1200000.00 IDR"), ("₹7.5 lakh", "750000.00 INR"), ("1299 ГРН", "1299.00 UAH"),
    ("₮45,000", "45000.00 MNT"), ("250.000 vnđ", "250000 VND"), ("Art. 12345 € 39,90", "39.90 EUR"),
  ])
  func readsLocalForms(text: String, expected: String) throws {
    #expect(try read(shopPage("<p class=price>\(text)</p>")).price?.label == expected)
  }
}
