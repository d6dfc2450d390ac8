import Markup

/// The words that tell a product's page from a list, a search or a front page.
struct PageWord: OptionSet, Sendable {
  let rawValue: UInt8

  static let product = PageWord(rawValue: 1 << 0)
  static let list = PageWord(rawValue: 1 << 1)
  static let search = PageWord(rawValue: 1 << 2)
  static let home = PageWord(rawValue: 1 << 3)

  /// A part of a path. Only a short one counts, since a product's name may hold any word.
  static func meaning(ofFolder folder: Bytes) -> PageWord {
    if folder.count == 1 {
      if folder.is("p") { return .product }
      if folder.is("c") { return .list }
      return folder.is("s") ? .search : []
    }
    return folder.count < 20 ? folders.meaning(of: folder) : []
  }

  static func meaning(ofKey key: Bytes) -> PageWord {
    ["q", "_q", "s", "k", "st"].contains(where: key.is)
      ? .search : keys.meaning(of: key, splittingCase: true)
  }

  private static let folders = Vocabulary<PageWord>([
    (
      .product,
      """
      product*, produkt*, produit*, produto*, prodotto, item, itm, ip, dp, pd, pdp, detail*, \
      artikel, article, goods, tovar
      """
    ),
    (
      .list,
      """
      collection*, categor*, kategor*, cat, catalog*, katalog*, browse, brand*, department*, all, \
      shop all, sale
      """
    ),
    (
      .search,
      """
      search*, suche*, recherche*, busca*, cerca, ricerca, zoek*, sok, szukaj, hledat, arama, \
      poisk, results
      """
    ),
  ])

  private static let keys = Vocabulary<PageWord>([
    (.product, "product*, pid, sku*, variant*, item*, art, goods*"),
    (.list, "cat, category*, cid, page, sort*, order*, filter*"),
    (.search, "query, search*, keyword*, term, word, text"),
  ])

  /// The classes of a page's body.
  static let names = Vocabulary<PageWord>([
    (
      .product,
      """
      template product, single product, product view, product page, page product, \
      product detail*, pdp, product id
      """
    ),
    (.list, "collection*, category*, archive, listing, plp, product list*"),
    (.search, "search result*, template search, page search, search page, catalogsearch"),
    (.home, "home, homepage, template index, index index, page index, frontpage, front page"),
  ])

  /// Short lines near the title. `search` is for the words that follow a number of results.
  static let text = Vocabulary<PageWord>([
    (
      .product,
      """
      description, specification*, product details, product information, sku, item number, \
      article number, model, size guide, quantity, beschreibung, produktbeschreibung, \
      technische daten, artikelnummer, art nr, menge, caractéristiques, référence, quantité, \
      descrizione, quantità, descripción, cantidad, descrição, quantidade, beschrijving, \
      omschrijving, beskrivning, opis, popis, описание, характеристики, артикул, 商品説明, 商品详情, 数量, ean
      """
    ),
    (
      .list,
      """
      sort, sorting, order by, filter, filters, refine, low to high, sortier*, trier, filtrer, \
      filtres, ordina*, filtra*, filtri, ordenar, filtros, sorteer*, sorteren, sortera, sortuj, \
      sortowanie, řadit, sırala*, filtrele*, сортир*, сортув*, фильтр*, фільтр*, 並び替え, 並べ替え, 絞り込, \
      排序, 筛选, 정렬
      """
    ),
    (
      .search,
      """
      results, result, products, items, styles, ergebnisse, treffer, produkte, résultats, \
      produits, articles, risultati, prodotti, resultados, resultado, productos, produtos, \
      resultaten, producten, produkter, träffar, wynik*, produktów, produktů, sonuç, товаров, \
      товара, товарів
      """
    ),
  ])
}
