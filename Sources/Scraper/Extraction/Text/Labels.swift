/// The words round an amount that tell its role, in the languages of the larger markets.
enum Labels {
  static let before = Vocabulary<Role>(
    eitherSide + [
      (
        .price,
        """
        price*, *preis, prix, prezzo, precio*, preço, prijs, pris, hinta, hind, cena, kaina, \
        preț, ár, ára, fiyat*, цена, ціна, стоимость, τιμή, harga, giá, السعر, מחיר, 価格, 价格, 價格, \
        售價, 售价, 판매가, 가격, ราคา, سعر, قیمت, 値段
        """
      ),
      (
        [.price, .current],
        """
        now, sale, our price, your price, special price, offer price, deal price, today, only, \
        jetzt, nur, unser preis, sonderpreis, angebotspreis, aktionspreis, maintenant, \
        prix soldé, prix réduit, prix promo*, ora, prezzo scontato, ahora, oferta, agora, nu, nå, \
        nyt, teraz, naše cena, naša cena, discount price, discounted price, цена со скидкой, \
        precio con descuento, por, voor, 特價, 特价, 促销价, 優惠價, 網路價, 販売価格, 할인가, nyní, akční cena, \
        cena promocyjna, akciós ár, preț redus, kampanjpris, tilbudspris, tarjoushinta, \
        indirimli fiyat*, новая цена, سعر العرض, السعر الحالي, ราคาพิเศษ, giá khuyến mãi, \
        giá bán, harga promo, harga diskon, セール価格, 特価, 现价, 活动价
        """
      ),
      (
        .regular,
        """
        regular price, normal price, normaler preis, prix habituel, prix normal, precio habitual, \
        unit price, van, regulärer preis, prezzo normale, preço normal, normale prijs, \
        обычная цена, звичайна ціна, ราคาปกติ, harga normal, السعر العادي, מחיר רגיל, κανονική τιμή
        """
      ),
      (
        .former,
        """
        was, rrp, msrp, mrp, m r p, srp, list price, list, retail price, retail value, est value, \
        estimated value, valued at, comparable value, worth, original*, previous*, old price, \
        compare at, compare to, reg, regularly, typical price, recommended, suggested, \
        lowest price, uvp, statt, vorher, bisher, ehem*, ursprünglich*, unverbindlich*, \
        listenpreis, niedrigster, alter preis, au lieu de, avant, prix conseillé, ancien prix, \
        prix de référence, prix public, prix d'origine, prix le plus bas, listino, anziché, \
        invece di, consigliato, prezzo precedente, più basso, antes, pvpr, anterior, normal, \
        recomendado, adviesprijs, ord pris, ordinarie, tidigare, førpris, før, vejl*, veil*, \
        rek pris, norm, ovh, běžná cena, bežná cena, původn*, pôvodn*, cena katalogowa, \
        cena regularna, najniższa cena, redna cena, старая цена, стара ціна, 定価, 参考価格, 希望小売価格, \
        通常価格, 原價, 原价, 建議售價, 市價, 市场价, 정가, 소비자가, 30 tage bestpreis, prix initial, prix barré, \
        prezzo pieno, precio más bajo, preço mais baixo, meestal, oude prijs, laagste prijs, \
        lägsta pris, laveste pris, normalpris, normaalihinta, alin hinta, tavahind, \
        doporučená cena, odporúčaná cena, nejnižší cena, cena sugerowana, poprzednia cena, \
        stara cena, eredeti ár, korábbi ár, prp, preț vechi, αρχική τιμή, προτεινόμενη, \
        piyasa fiyatı, liste fiyatı, eski fiyat*, без скидки, ррц, السعر الأصلي, السعر السابق, \
        بدلا من, قبل الخصم, מחיר קודם, במקום, ราคาเดิม, ราคาเต็ม, giá gốc, giá niêm yết, \
        giá thị trường, harga asli, sebelum diskon, メーカー価格, 划线价, 吊牌价, 정상가, 시중가
        """
      ),
      (
        .shipping,
        """
        shipping, delivery, free shipping from, free delivery from, versandkostenfrei ab, \
        postage, p p, orders, order over, shipping with, delivery with, shipping on, delivery on, \
        shipping at, spend, over, above, versand*, lieferung, bestellwert, livraison, \
        frais de port, spedizion*, consegna, ordini, envío*, entrega, frete, portes, pedidos, \
        verzend*, bezorg*, frakt*, fragt, levering, toimitus*, dostaw*, wysyłk*, doprav*, \
        doručen*, poštovn*, dostava, szállítás*, livrare, transport, kargo, доставк*, μεταφορικά, \
        ongkir, الشحن, التوصيل, משלוח, 送料, 運費, 运费, 배송비, minimum order, min order, \
        mindestbestell*, minimum de commande, ordine minimo, pedido mínimo, free from, free over, \
        gratis ab, frei ab, offerte dès, gratuite dès, gratis vanaf, gratis a partir de, \
        gratis desde, porto, spese di, gastos de, kuljetus, tarne, piegāde, pristatym*, poštnina, \
        αποστολ*, заказ от, заказе от, самовывоз, курьер*, شحن, توصيل, ค่าส่ง, จัดส่ง, ส่งฟรี, \
        vận chuyển, giao hàng, ongkos kirim, pengiriman, 配送料, 快递, 包邮, 免運, 무료배송
        """
      ),
      (
        .saving,
        """
        save, saving*, discount, coupon, voucher, cashback, rebate, earn, gift card, spar*, \
        *ersparnis, rabatt, gutschein, économi*, remise, réduction, risparmi*, sconto, ahorr*, \
        descuento, desconto, korting, bespaar, säästä*, oszczędz*, rabat, ušetří*, sleva, zľava, \
        prihran*, indirim, скидка, экономия, выгода, знижка, кешбэк, кэшбэк, hemat, وفر, 割引, 折價, \
        立省, 적립, poupe, poupa, economiz*, economis*, taniej, zniżk*, ušetrí*, megtakarítás, \
        kedvezmény, reducere, κερδίζετε, όφελος, έκπτωση, kazanc*, kazanç, kupon*, экономите, \
        економія, бонус*, спестяват*, خصم, توفير, הנחה, חיסכון, ประหยัด, ส่วนลด, tiết kiệm, \
        diskon, potongan, クーポン, 値引, 优惠券, 立减, 节省, 現折, 쿠폰
        """
      ),
      (
        .instalment,
        """
        payments of, instal*, monthly, financ*, finanz*, emi, klarna, afterpay, clearpay, affirm, \
        monatlich*, raten*, rate da, rate di, rata, raty, mensualité*, fois, cuota*, parcela*, \
        x de, meses de, splátk*, рассрочк*, кредит*, 分期, 月々, pay in 3, pay in 4, rate senza, \
        rate mensili, plazos, prestações, termijnen, delbetal*, maksuerä*, kuumakse, sissemakse, \
        rat, részlet*, δόσεις, δόση, aylık, taksit*, частями, частинами, платежа, платежей, \
        دفعات, أقساط, قسط, תשלומים, ผ่อน, trả góp, cicilan, 分割, 月額, 할부, down payment, anzahlung
        """
      ),
      (
        .perUnit,
        """
        grundpreis, price per kg, price per litre, prix au kg, prix au kilo, prix au litre, \
        prix / litre, prix / kg, jämförpris, jmf, kg, l, 100 g, 100 ml
        """
      ),
      (.conditional, "trade price, wholesale, with code, with coupon, оптов*"),
      (
        [.conditional, .member],
        """
        member*, club price, mitglied*, adhérent*, socio*, 会員, 会员, clubcard, nectar price, \
        prime price, vip price, with card, con tarjeta, avec la carte, z kartą, s kartou, \
        по карте, с картой, 會員, 회원가, สมาชิก, medlem*, ledenprijs
        """
      ),
      (
        [.conditional, .subscription],
        """
        subscri*, subscribe save, subscribe and save, autoship, auto ship, auto delivery, \
        replenish, replenish save, replenish and save, repeat delivery, abo, spar abo, \
        abonnement, abbonamento, suscri*, assinatura, 定期
        """
      ),
      (
        .otherSeller,
        """
        other sellers, more sellers, other offers, new from, new offers, andere anbieter, \
        weitere angebote, neu ab, autres vendeurs, autres offres, neufs dès, neufs à partir, \
        altri venditori, otros vendedores, outros vendedores, outras ofertas, andere verkopers, \
        другие продавцы
        """
      ),
      (
        .starting,
        """
        from, starting at, starts at, as low as, ab, dès, à partir de, a partire da, desde, \
        vanaf, od, от
        """
      ),
      (
        .extra,
        """
        warranty, protection, insurance, deposit, fee, gift wrap*, assembly, installation, pfand, \
        garantie*, garanzia, garantía, dont, éco part*, écotaxe, deee, di cui, trade in, \
        import fees, import charges, customs, zoll*, montage, montaggio, montaje, гаранти*, 手数料
        """
      ),
      (
        .used,
        """
        used, pre owned, open box, gebraucht*, occasion, usato, usado, segunda mano, tweedehands, \
        中古, refurbished from, używan*, begagna*, б / у, 二手, 중고
        """
      ),
      (.converted, "approx*, circa, environ, aprox*, ungefähr, ca"),
      (
        .cart,
        """
        subtotal, cart total, zwischensumme, sous total, subtotale, your cart, your basket, \
        your bag, items, warenkorbwert, total panier, totale carrello, в корзине
        """
      ),
      (
        [],
        """
        free shipping, free delivery, incl shipping, including shipping, incl delivery, \
        including delivery, price with shipping, versandkostenfrei, non member*, 送料無料
        """
      ),
    ]
  )

  static let after = Vocabulary<Role>(
    eitherSide + [
      (
        .perUnit,
        """
        / kg, / 1 kg, / 1kg, / g, / 100*, / 1000*, / l, / 1 l, / 1l, / lt*, / lit*, / ml, / oz, \
        / ounce, / fl, / lb, / count, / kilo*, / кг, / л, per kg, per kilo*, per 100*, per lit*, \
        per l, per oz, per ounce, per lb, per count, per wash, pro kg, pro kilo*, pro lit*, \
        pro 1*, je kg, je 1*, le kg, le kilo, le litre, au kg, al kg, al litro, por kg, por kilo, \
        por litro, za kg, za 1*, за кг, par kg, par litre, / 1 кг, / 100 г, за 100, za 100*, / kgs
        """
      ),
      (
        .instalment,
        """
        / mo, / month, / mth, / week, / wk, per month, a month, per week, a week, monthly, p / m, \
        / monat, mtl, monatlich, im monat, pro monat, / mois, par mois, / mese, al mese, / mes, \
        al mes, por mês, sem juros, sin interés*, / maand, per maand, / mnd, / mån*, / md*, / kk, \
        / kuu*, / mēn*, / mies*, / měs*, / мес*, в месяц, / міс*, / 月, with klarna, \
        with afterpay, with affirm, with clearpay, mensili, mensuales, / mesiac, miesięcznie, \
        měsíčně, mesačne, / hó, / lună, pe lună, / μήνα, / ay, den başlayan taksit*, \
        dan başlayan taksit*, per månad, pr md*, на місяць, شهريا, / شهر, לחודש, / เดือน, \
        ต่อเดือน, / tháng, / bulan, / bln, per bulan, / 월, x 3 interest free, interest free
        """
      ),
      (
        .shipping,
        """
        shipping, delivery, postage, versand, livraison, de frais, de livraison, d'achat*, \
        di spedizione, de envío, or more, orders, order, + orders, purchase, minimum, and up, \
        and over, away from, bestellwert, einkaufswert, verzendkosten, versandkosten, 以上, 이상
        """
      ),
      (
        .saving,
        """
        off, discount, cashback, coupon, voucher, credit, gift card, rabatt, gespart, gutschein, \
        de remise, de réduction, offerts, di sconto, de descuento, de desconto, korting, 引き, 할인, \
        sparen, günstiger, taniej, indirim, бонус*, خصم, 相当, 割引, 적립
        """
      ),
      (.former, "rrp, msrp, uvp, value"),
      (.conditional, "with code, with coupon, mit code, mit gutschein"),
      (
        [.conditional, .member],
        """
        for members, clubcard price, member price, members price, with card, con tarjeta, \
        avec la carte, z kartą, s kartou, по карте, с картой, für mitglieder
        """
      ),
      (
        [.conditional, .subscription],
        "with subscription, with autoship, when you subscribe, im abo"
      ),
      (.extra, "pfand, deposit, d'éco*, éco part*"),
      (
        [],
        """
        free shipping, free delivery, free postage, + shipping, plus shipping, + delivery, \
        plus delivery, + postage, + versand, zzgl versand, inkl versand, kostenloser versand, \
        gratis versand, shipping calculated, shipping included, delivery included, \
        including shipping, including delivery, incl shipping, excl shipping, excluding shipping, \
        livraison gratuite, livraison offerte, livraison incluse, % off, % discount, % rabatt, \
        % de remise, % de réduction, % di sconto, % de descuento, % de desconto, % korting, \
        % gespart, zzgl versandkosten, inkl versandkosten, + versandkosten, excl verzendkosten, \
        incl verzendkosten, exclusief verzendkosten, inclusief verzendkosten, \
        gratis verzendkosten, % sparen, % günstiger, % taniej, % indirim, % 割引, % خصم
        """
      ),
    ]
  )

  private static let eitherSide: [(Role, String)] = [
    (
      .beforeTax,
      """
      ex vat, exc vat, excl vat, excluding vat, without vat, + vat, plus vat, ex tax, excl tax, \
      tax excl*, ex gst, excl gst, + gst, netto*, exkl mwst, zzgl mwst, ohne mwst, zzgl ust, \
      zzgl 19, exkl 19, ht, hors taxe*, htva, + iva, sin iva, sem iva, senza iva, iva esclusa, \
      iva excl*, iva no incl*, excl btw, ex btw, exkl moms, ekskl moms, ex moms, eks mva, \
      ekskl mva, alv 0, bez dph, bez vat, bez pdv, brez ddv, bez pvn, be pvm, fără tva, + áfa, \
      + kdv, без ндс, без ддс, χωρίς φπα, χωρίς φ π α, 税抜, 税別, 未稅, excluding tax, before tax, \
      zzgl gesetzl mwst, zzgl ges mwst, ohne ust, exkl ust, hors tva, iva esc, sin impuestos, \
      más iva, exclusief btw, uden moms, utan moms, uten mva, veroton, km ta, kdv hariç, без пдв, \
      غير شامل, قبل الضريبة, بدون ضريبة, לפני מע מ, ไม่รวมภาษี, ไม่รวม vat, chưa vat, \
      chưa bao gồm vat, belum termasuk ppn, 本体価格, 不含税, 未税, 부가세 별도, vat 별도, base price
      """
    ),
    (
      .withTax,
      """
      inc vat, incl vat, including vat, vat incl*, inc tax, incl tax, tax incl*, inc gst, \
      incl gst, brutto*, inkl mwst, ttc, tvac, con iva, com iva, iva incl*, incl btw, inkl moms, \
      inkl mva, s dph, vč dph, včetně dph, z vat, z ddv, cu tva, kdv dahil, с ндс, με φπα, 税込, \
      含稅, inkl ust, inkl gesetzl*, inclusief btw, sis alv, з пдв, с ддс, شامل الضريبة, כולל מע מ, \
      รวมภาษี, đã bao gồm vat, termasuk ppn, 含税, 부가세 포함
      """
    ),
  ]
}
