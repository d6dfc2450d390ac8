/// The words round an amount that tell its role, in the languages of the larger markets.
enum Labels {
  static let before = Vocabulary<Role>(
    eitherSide + [
      (
        .price,
        """
        price*, *preis, prix, prezzo, precio*, preço, prijs, pris, hinta, hind, cena, kaina, preț, ár, ára, fiyat*, цена, \
        ціна, стоимость, τιμή, harga, giá, السعر, מחיר, 価格, 价格, 價格, 售價, 售价, 판매가, 가격, ราคา
        """
      ),
      (
        [.price, .current],
        """
        now, sale, our price, your price, special price, offer price, deal price, today, only, jetzt, nur, unser preis, \
        sonderpreis, angebotspreis, aktionspreis, maintenant, prix soldé, prix réduit, prix promo*, ora, prezzo scontato, \
        ahora, oferta, agora, nu, nå, nyt, teraz, naše cena, naša cena, discount price, discounted price, цена со скидкой, \
        precio con descuento, por, voor, 特價, 特价, 促销价, 優惠價, 網路價, 販売価格, 할인가
        """
      ),
      (
        .regular,
        "regular price, normal price, normaler preis, prix habituel, prix normal, precio habitual, unit price, van"
      ),
      (
        .former,
        """
        was, rrp, msrp, mrp, m r p, srp, list price, list, retail price, retail value, original*, previous*, old price, \
        compare at, compare to, reg, regularly, typical price, recommended, suggested, lowest price, uvp, statt, vorher, \
        bisher, ehem*, ursprünglich*, unverbindlich*, listenpreis, niedrigster, alter preis, au lieu de, avant, \
        prix conseillé, ancien prix, prix de référence, prix public, prix d'origine, prix le plus bas, listino, \
        anziché, invece di, consigliato, prezzo precedente, più basso, antes, pvpr, anterior, normal, recomendado, \
        adviesprijs, ord pris, ordinarie, tidigare, førpris, før, vejl*, veil*, rek pris, norm, ovh, běžná cena, \
        bežná cena, původn*, pôvodn*, cena katalogowa, cena regularna, najniższa cena, redna cena, старая цена, \
        стара ціна, 定価, 参考価格, 希望小売価格, 通常価格, 原價, 原价, 建議售價, 市價, 市场价, 정가, 소비자가
        """
      ),
      (
        .shipping,
        """
        shipping, delivery, free shipping from, free delivery from, \
        versandkostenfrei ab, \
        postage, p p, orders, order over, spend, over, above, versand*, lieferung, bestellwert, \
        livraison, frais de port, spedizion*, consegna, ordini, envío*, entrega, frete, portes, pedidos, verzend*, \
        bezorg*, frakt*, fragt, levering, toimitus*, dostaw*, wysyłk*, doprav*, doručen*, poštovn*, dostava, \
        szállítás*, livrare, transport, kargo, доставк*, μεταφορικά, ongkir, الشحن, التوصيل, משלוח, 送料, 運費, 运费, 배송비
        """
      ),
      (
        .saving,
        """
        save, saving*, discount, coupon, voucher, cashback, rebate, earn, gift card, spar*, *ersparnis, rabatt, gutschein, \
        économi*, remise, réduction, risparmi*, sconto, ahorr*, descuento, desconto, korting, bespaar, säästä*, \
        oszczędz*, rabat, ušetří*, sleva, zľava, prihran*, indirim, скидка, экономия, выгода, знижка, кешбэк, кэшбэк, \
        hemat, وفر, 割引, 折價, 立省, 적립
        """
      ),
      (
        .instalment,
        """
        payments of, instal*, monthly, financ*, finanz*, emi, as low as, klarna, afterpay, clearpay, affirm, monatlich*, \
        raten*, rate da, rate di, rata, raty, mensualité*, fois, cuota*, parcela*, x de, meses de, splátk*, taksit, \
        рассрочк*, кредит*, 分期, 月々
        """
      ),
      (
        .perUnit,
        "grundpreis, price per kg, price per litre, prix au kg, prix au kilo, prix au litre, jämförpris, jmf, kg, l, 100 g, 100 ml"
      ),
      (
        .conditional,
        "member*, club price, trade price, wholesale, subscri*, with code, with coupon, mitglied*, adhérent*, socio*, оптов*, 会員, 会员"
      ),
      (
        .extra,
        """
        warranty, protection, insurance, deposit, fee, gift wrap*, assembly, installation, pfand, garantie*, garanzia, \
        garantía, dont, éco part*, écotaxe, deee, di cui, trade in
        """
      ),
      (.used, "used, pre owned, open box, gebraucht*, occasion, usato, usado, segunda mano, tweedehands, 中古"),
      (.converted, "approx*, circa, environ, aprox*, ungefähr, ca"),
      (.cart, "subtotal, cart total, zwischensumme, sous total, subtotale, your cart, your basket, your bag, items"),
      (
        [],
        """
        free shipping, free delivery, incl shipping, including shipping, incl delivery, including delivery, \
        price with shipping, versandkostenfrei
        """
      ),
    ])

  static let after = Vocabulary<Role>(
    eitherSide + [
      (
        .perUnit,
        """
        / kg, / 1 kg, / 1kg, / g, / 100*, / 1000*, / l, / 1 l, / 1l, / lt*, / lit*, / ml, / oz, / ounce, / fl, / lb, \
        / count, / kilo*, / кг, / л, per kg, per kilo*, per 100*, per lit*, per l, per oz, per ounce, per lb, per count, \
        per wash, pro kg, pro kilo*, pro lit*, pro 1*, je kg, je 1*, le kg, le kilo, le litre, au kg, al kg, al litro, \
        por kg, por kilo, por litro, za kg, za 1*, за кг
        """
      ),
      (
        .instalment,
        """
        / mo, / month, / mth, / week, / wk, per month, a month, per week, a week, monthly, p / m, / monat, mtl, monatlich, \
        im monat, pro monat, / mois, par mois, / mese, al mese, / mes, al mes, por mês, sem juros, sin interés*, \
        / maand, per maand, / mnd, / mån*, / md*, / kk, / kuu*, / mēn*, / mies*, / měs*, / мес*, в месяц, / міс*, / 月, \
        with klarna, with afterpay, with affirm, with clearpay
        """
      ),
      (
        .shipping,
        "shipping, delivery, postage, versand, livraison, de frais, de livraison, d'achat*, di spedizione, de envío, or more, bestellwert, einkaufswert"
      ),
      (
        .saving,
        "off, discount, cashback, coupon, voucher, credit, gift card, rabatt, gespart, gutschein, de remise, de réduction, offerts, di sconto, de descuento, de desconto, korting, 引き, 할인"
      ),
      (.former, "rrp, msrp, uvp, value"),
      (.conditional, "for members, with code, with coupon, with subscription, mit code, mit gutschein"),
      (.extra, "pfand, deposit, d'éco*, éco part*"),
      (
        [],
        """
        free shipping, free delivery, free postage, + shipping, plus shipping, + delivery, plus delivery, + postage, \
        + versand, zzgl versand, inkl versand, kostenloser versand, gratis versand, shipping calculated, shipping included, \
        delivery included, including shipping, including delivery, incl shipping, excl shipping, excluding shipping, \
        livraison gratuite, livraison offerte, livraison incluse, % off, % discount, % rabatt, % de remise, % de réduction, \
        % di sconto, % de descuento, % de desconto, % korting, % gespart
        """
      ),
    ])

  private static let eitherSide: [(Role, String)] = [
    (
      .beforeTax,
      """
      ex vat, exc vat, excl vat, excluding vat, without vat, + vat, plus vat, ex tax, excl tax, tax excl*, ex gst, \
      excl gst, + gst, netto*, exkl mwst, zzgl mwst, ohne mwst, zzgl ust, zzgl 19, exkl 19, ht, hors taxe*, htva, + iva, \
      sin iva, sem iva, senza iva, iva esclusa, iva excl*, iva no incl*, excl btw, ex btw, exkl moms, ekskl moms, \
      ex moms, eks mva, ekskl mva, alv 0, bez dph, bez vat, bez pdv, brez ddv, bez pvn, be pvm, fără tva, + áfa, + kdv, \
      без ндс, без ддс, χωρίς φπα, χωρίς φ π α, 税抜, 税別, 未稅
      """
    ),
    (
      .withTax,
      """
      inc vat, incl vat, including vat, vat incl*, inc tax, incl tax, tax incl*, inc gst, incl gst, brutto*, inkl mwst, \
      ttc, tvac, con iva, com iva, iva incl*, incl btw, inkl moms, inkl mva, s dph, vč dph, včetně dph, z vat, z ddv, \
      cu tva, kdv dahil, с ндс, με φπα, 税込, 含稅
      """
    ),
  ]
}
