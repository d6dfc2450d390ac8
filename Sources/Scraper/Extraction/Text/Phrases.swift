/// What a button, a notice or a heading says.
struct Phrase: OptionSet, Sendable {
  let rawValue: UInt16

  static let buy = Phrase(rawValue: 1 << 0)
  static let soldOut = Phrase(rawValue: 1 << 1)
  static let inStock = Phrase(rawValue: 1 << 2)
  static let otherProducts = Phrase(rawValue: 1 << 3)
  static let notFound = Phrase(rawValue: 1 << 4)
  static let free = Phrase(rawValue: 1 << 5)
  /// The notice is about one size, one branch or a way of delivery, or it is a condition.
  static let qualified = Phrase(rawValue: 1 << 6)
  /// The shop does not publish the price.
  static let onRequest = Phrase(rawValue: 1 << 7)
  /// An offer to tell the visitor when the product is back.
  static let notify = Phrase(rawValue: 1 << 8)
  /// The product is not sent to the visitor's address.
  static let undeliverable = Phrase(rawValue: 1 << 9)
  /// The shop is down, or something went wrong.
  static let trouble = Phrase(rawValue: 1 << 10)
  /// Sold out for good.
  static let gone = Phrase(rawValue: 1 << 11)
  /// A promise of when it is sent.
  static let dispatch = Phrase(rawValue: 1 << 12)
  static let search = Phrase(rawValue: 1 << 13)

  static let vocabulary = Vocabulary<Phrase>([
    (
      .buy,
      """
      add to cart, add to basket, add to bag, add to trolley, add to shopping*, add to my*, \
      add to order, buy, pre order, preorder, order now, place bid, in den warenkorb, \
      zum warenkorb hinzu*, in den einkaufswagen, in die tasche, kaufen, vorbestellen, bestellen, \
      au panier, acheter, achat immédiat, j'achète, al carrello, nel carrello, acquista, compra, \
      al carrito, a la cesta, al carro, a la bolsa, comprar, cómpralo, ao carrinho, à sacola, \
      in winkelwagen, in winkelmand*, aan winkelwagen, in de winkel*, kopen, i varukorg*, \
      i kundvagn*, köp, i kurv*, til kurv, køb, i handlekurv*, kjøp, ostoskoriin, osta, \
      ostukorvi, grozam, pirkt, į krepšelį, do koszyka, kup, do košíku, do košíka, koupit, kúpiť, \
      v košarico, u košaricu, u korpu, kupi, kosárba, în coș, cumpără, sepete ekle, satın al, \
      в корзину, купить, купити, до кошика, в кошик, купи, в количка*, στο καλάθι, αγορά, \
      ke keranjang, beli, vào giỏ, mua ngay, إلى السلة, للسلة, إلى الحقيبة, إلى عربة, لسلة, \
      افزودن به سبد, לסל, カートに, かごに, 購入, 加入购物车, 加入購物車, 放入購物車, 立即购买, 立即購買, 장바구니 담기, 구매하기, 바로구매, \
      in mijn winkel*, ins körbchen, ao cesto, koriin, i korgen, hemen al, до кошику, \
      add to tote, + keranjang, thêm vào giỏ, chọn mua, ใส่ตะกร้า, ลงตะกร้า, ใส่รถเข็น, \
      ไปยังรถเข็น, ซื้อเลย, สั่งซื้อ, اشتر*, الى العربة, للعربة, カートへ, カゴに, 加入购物袋
      """
    ),
    (
      .soldOut,
      """
      out of stock, sold out, soldout, unavailable, not available, not in stock, when available, \
      when back in stock, ausverkauft, nicht verfügbar, nicht lieferbar, nicht auf lager, \
      nicht vorrätig, vergriffen, épuisé*, rupture, indisponible, non disponible, esaurit*, \
      non disponibile, non è disponibile, agotad*, no disponible, no está disponible, sin stock, \
      fuera de stock, sin existencias, esgotad*, indisponível, fora de estoque, sem estoque, \
      uitverkocht, niet op voorraad, niet leverbaar, niet beschikbaar, slutsåld, slut i lager, \
      ej i lager, tillfälligt slut, udsolgt, utsolgt, ikke på lager, loppuunmyyty, ei varastossa, \
      ei saatavilla, läbi müüdud, pole saadaval, nav pieejam*, izpārdot*, išparduot*, \
      niedostępn*, wyprzedan*, brak w magazynie, brak towaru, vyprodáno, není skladem, \
      nedostupn*, vypredané, nie je skladom, ni na zalogi, razprodano, rasprodano, elfogyott, \
      nincs készleten, nincs raktáron, stoc epuizat, indisponibil, tükendi, stokta yok, \
      нет в наличии, нет в продаже, распродан*, закончился, снят с, немає в наявності, изчерпан*, \
      εξαντλήθηκε, μη διαθέσιμο, stok habis, hết hàng, غير متوفر, نفد*, ناموجود, אזל, 在庫切れ, 在庫なし, \
      売り切れ, 品切れ, 完売, 缺货, 缺貨, 售罄, 售完, 已下架, 품절, 판매종료, nicht erhältlich, plus en stock, \
      pas en stock, victime de son succès, terminato, fuori produzione, sin disponibilidad, \
      sem stock, niet verkrijgbaar, niet meer verkrijgbaar, slut på lager, inte tillgänglig, \
      inte i lager, ikke tilgængelig, ikke tilgjengelig, tilapäisesti loppu, loppu varastosta, \
      brak na stanie, prodej skončil, nem elérhető, nem rendelhető, nu este în stoc, \
      nu mai este disponibil, stokta bulunm*, stoklarımızda bulunm*, şu anda mevcut değil, \
      товар отсутствует, временно отсутствует, нет на складе, немає на складі, закінчився, \
      няма наличност, εξαντλημένο, habis terjual, stok kosong, ngừng kinh doanh, สินค้าหมด, \
      หมดสต็อก, نفذت الكمية, غير متاح, חסר במלאי, לא במלאי, 入荷待ち, 在庫がありません, 无货, 已售完, 補貨中, 재고 없음, \
      bidding has ended, auction has ended, this listing sold, nicht zur verfügung
      """
    ),
    (
      [.soldOut, .gone],
      """
      no longer available, no longer in stock, no longer sold, no longer stocked, \
      no longer for sale, discontinued, listing has ended, listing was ended, \
      nicht mehr verfügbar, nicht mehr lieferbar, nicht mehr erhältlich, plus disponible, \
      non più disponibile, ya no está disponible, descatalogado, niet meer leverbaar, 販売終了
      """
    ),
    (
      .soldOut,
      """
      not currently available, not currently in stock, isn't available, isn't in stock, \
      currently not in stock, none in stock, none left, no stock, 0 in stock, 0 available, \
      back in stock soon, awaiting stock, not available right now, nicht mehr auf lager, \
      nicht mehr vorrätig, nicht bestellbar, n'est pas disponible, não está disponível, \
      não disponível, niet meer op voorraad, niet meer beschikbaar
      """
    ),
    (
      .dispatch,
      """
      ships in, ships within, ships today, ready to ship, dispatched in, dispatched within, \
      delivery in, delivered in, get it by, business days, working days, werktage*, \
      versandfertig, lieferbar in, jours ouvr*, expédié sous, giorni lavorativi, días laborables, \
      días hábiles, dias úteis, werkdagen
      """
    ),
    (
      .search,
      """
      search, results for, suche, suchergebnis*, recherche, ricerca, risultati, búsqueda, busca, \
      resultados, zoekresultaten, sökresultat, wyniki, vyhledávání, arama, поиск, пошук, 検索, 搜索, 검색
      """
    ),
    (
      .inStock,
      """
      in stock, auf lager, sofort lieferbar, en stock, disponibile, disponible, em estoque, \
      op voorraad, i lager, på lager, varastossa, skladem, skladom, na zalogi, raktáron, în stoc, \
      stokta, в наличии, в наявності, 在庫あり, 有货, vorrätig, w magazynie, készleten, stokta var, \
      متوفر, במלאי, มีสินค้า, còn hàng, stok tersedia, 有貨, 现货, 現貨
      """
    ),
    (
      .otherProducts,
      """
      related, similar, also like, also bought, also viewed, also need, might like, may like, \
      recently viewed, recommend*, bought together, complete the look, goes well, more from, \
      best sellers, accessories, ähnliche, kauften auch, auch gefallen, auch interessieren, \
      zubehör, zuletzt angesehen, empfehl*, similaires, aimerez aussi, associés, accessoires, \
      correlati, simili, anche, relacionados, similares, también, também, gerelateerde, \
      vergelijkbare, liknande, relaterade, podobn*, související, polecane, benzer, похожие, \
      рекоменд*, также, с этим товаром, 関連, おすすめ, 推荐, 推薦, try this instead, try these, \
      customers also, people also, others also, more like this, wird oft zusammen, passend dazu, \
      alternativen, produits complémentaires, même catégorie, stessa categoria, misma categoría, \
      te puede interesar, anderen bekeken, andre købte, andre kjøpte, hasonló, similare, \
      σχετικά προϊόντα, схожі, сопутствующие, покупают, منتجات مشابهة, ذات صلة, מוצרים דומים, \
      สินค้าที่เกี่ยวข้อง, สินค้าแนะนำ, sản phẩm liên quan, sản phẩm tương tự, produk terkait, \
      produk serupa, 相关商品, 相關商品, 猜你喜欢, 관련 상품, 관련상품, 추천
      """
    ),
    (
      .notFound,
      """
      404, not found, page cannot be found, can't be found, couldn't find, doesn't exist, \
      does not exist, nicht gefunden, introuvable, non trouvée, non trovat*, impossibile trovare, \
      no encontrad*, no se ha encontrado, não encontrad*, não foi possível encontrar, \
      niet gevonden, hittades inte, ikke fundet, ei löytynyt, nie znalezion*, nenalezen*, \
      bulunamadı, не найден*, ページが見つかりません, 页面不存在, 找不到
      """
    ),
    (
      .trouble,
      """
      under maintenance, for maintenance, maintenance mode, scheduled maintenance, \
      site maintenance, went wrong, error occurred, error has occurred, server error, \
      unexpected error, technical difficulties, be back, back soon, back shortly, be right back, \
      oops, whoops, temporarily closed, service unavailable, try again later, wartungsarbeiten, \
      wartungsmodus, fehler aufgetreten, fehler ist aufgetreten, schiefgelaufen, schief gelaufen, \
      gleich wieder da, en maintenance, erreur est survenue, in manutenzione, andato storto, \
      verificato un errore, en mantenimiento, salió mal, ha salido mal, em manutenção, \
      deu errado, in onderhoud, misgegaan, przerwa techniczna, wystąpił błąd, технические работы, \
      пошло не так, メンテナンス中, 维护中
      """
    ),
    (
      .undeliverable,
      """
      cannot be shipped, can't be shipped, cannot be dispatched, cannot be delivered, \
      does not ship to, nicht an den von dir, nicht an den von ihnen, nicht an deine, \
      nicht an die ausgewählte, ne peut pas être expédié, ne peut pas être livré, \
      no puede enviarse, no se puede enviar, no puede ser enviado, non può essere spedito, \
      non può essere consegnato, não pode ser enviado, kan niet worden verzonden, \
      kan inte skickas, nie może zostać wysłany, gönderilemiyor, 発送できません, お届けできません
      """
    ),
    (
      .onRequest,
      """
      price on request, price on application, call for pric*, see price in cart, to see price*, \
      to see the price, to view price*, login for pric*, log in for pric*, preis auf anfrage, \
      preise nach anmeldung, prix sur demande, prezzo su richiesta, consultar precio, \
      precio a consultar, sob consulta, prijs op aanvraag, cena na dotaz, zapytaj o cenę, \
      fiyat sorunuz, цена по запросу, цену уточняйте, ціну уточнюйте, السعر عند الطلب, \
      giá liên hệ, 价格面议, 가격문의
      """
    ),
    (
      .notify,
      """
      notify me, email me when, benachrichtigen, prévenez moi, me prévenir, avvisami, avísame, \
      avise me, powiadom o dostępności, gelince haber ver, сообщить о поступлении, 再入荷, 到货通知, \
      貨到通知, 재입고
      """
    ),
    (
      .free,
      """
      free, gratis, gratuit*, kostenlos*, kostenfrei*, bedava, ücretsiz, bezpłatn*, darmow*, fri, \
      бесплатно, مجان*, 無料, 免费
      """
    ),
    (
      .qualified,
      """
      if, size*, colour*, color*, store, stores, pickup, pick up, collect*, delivery, shipping, \
      image, video, variant*, option*, combination, größe*, filiale*, markt, taille*, magasin*, \
      livraison, taglia, negozio, talla*, tienda*, maat, winkel, размер*, магазин*, page, site, \
      website, service, seite
      """
    ),
    (
      [],
      """
      add to my list*, add to my wish*, add to my fav*, add to shopping list, how to buy, \
      best buy, buy more, buy now pay later, buy again, buy it again, where to buy, \
      recommended retail, recommended price, рекомендованная цена, рекомендуемая цена
      """
    ),
  ])
}
