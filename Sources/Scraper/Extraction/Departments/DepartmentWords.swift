import Markup
import ScraperContract

/// The names of departments and of their commonest goods, in the languages of the larger markets.
enum DepartmentWords {
  /// A tie goes to the earlier one: a "dog bed" is for pets, and a "baby shirt" for babies.
  static let narrowestFirst = lists.map(\.department)

  static func departments(in text: Bytes) -> [Department] {
    let found = vocabulary.meaning(of: text)
    return narrowestFirst.enumerated().filter { found.contains(Mark(rawValue: 1 << $0.offset)) }
      .map(\.element)
  }

  private struct Mark: OptionSet {
    let rawValue: UInt32
  }

  private static let vocabulary = Vocabulary<Mark>(
    lists.enumerated().map { (Mark(rawValue: 1 << $0), $1.words) } + [
      ([], "home page, all in one, hot dog*")
    ]
  )

  private static let lists: [(department: Department, words: String)] = [
    (
      .pets,
      """
      pet, pets, dog, dogs, cat food, cat litter, cats, puppy, aquari*, haustier*, tierbedarf, \
      hunde*, katzen*, animalerie, chien*, animali, mascota*, perro*, huisdier*, zwierz*, \
      зоотовар*, для собак, для кошек, ペット, 宠物
      """
    ),
    (
      .baby,
      """
      baby*, babies, nursery, stroller*, pushchair*, diaper*, nappies, kinderwagen, windeln, \
      bébé*, puériculture, poussette*, infanzia, passeggin*, pañales, fralda*, bebek, niemowl*, \
      подгузник*, коляск*, ベビー, 母婴
      """
    ),
    (
      .books,
      """
      book, books, ebook*, e book*, kindle store, paperback, hardcover, fiction, novel, novels, \
      comics, manga, buch, bücher, taschenbuch, livre, livres, libro, libri, libros, livro*, \
      boek*, böcker, bøger, kirjat, książk*, knih*, kitap*, книг*, 書籍, コミック, 图书, 圖書, 도서
      """
    ),
    (
      .videoGames,
      """
      video game*, videogame*, pc game*, playstation*, ps4, ps5, xbox, nintendo, dualshock, \
      dualsense, gamepad*, consoles, videospiel*, konsole*, jeux vidéo, videogioc*, videojuego*, \
      consolas, konsol*, видеоигр*, приставк*, ゲーム, ニンテンドー, 電玩
      """
    ),
    (
      .musicFilm,
      """
      music, movies, dvd, dvds, blu ray, cds, vinyl record*, lp, album, musical instrument*, \
      guitar*, piano*, musik*, filme, gitarre*, musique, musica, musical*, películas, muziek, \
      muzyka, музык*, гитар*, 音楽, 楽器
      """
    ),
    (
      .toys,
      """
      toy, toys, lego, playmobil, puzzle*, board game*, doll, dolls, plush, action figure*, \
      spielzeug*, spielwaren, brettspiel*, jouet*, giocattol*, juguete*, brinquedo*, speelgoed, \
      leksak*, legetøj, lelut, zabawk*, hračk*, oyuncak*, игрушк*, іграшк*, おもちゃ, フィギュア, 玩具, 장난감
      """
    ),
    (
      .automotive,
      """
      automotive, car, cars, auto parts, motorbike*, motorcycle*, vehicle*, tyre*, tires, \
      engine oil, kfz, autoteile, motorrad*, *reifen, auto, autos, moto, motos, voiture*, pneu*, \
      coche*, neumático*, automotiv*, motoryzacja, otomotiv, авто*, шины, 自動車, カー用品, 汽车
      """
    ),
    (
      .phones,
      """
      phone, phones, smartphone*, iphone*, mobiles, galaxy s*, galaxy a*, redmi, handy, handys, \
      téléphon*, telefon*, cellular*, celular*, móvil, móviles, telemóve*, telefoon*, \
      mobiltelefon*, puhelim*, smartfon*, смартфон*, телефон*, スマートフォン, スマホ, 手机, 手機, 휴대폰, điện thoại
      """
    ),
    (
      .computers,
      """
      computer*, computing, laptop*, notebook*, macbook*, chromebook*, pc, pcs, tablet, ipad*, \
      monitor*, keyboard*, mouse, printer*, ssd*, hard drive*, graphics card*, video card*, \
      geforce, radeon, ryzen, cpu*, processor*, motherboard*, ddr4, ddr5, router*, networking, \
      software, *drucker, festplatte*, grafikkarte*, tastatur*, informati*, ordinateur*, \
      imprimante*, stampant*, ordenador*, portátil*, computador*, impresora*, impressora*, \
      placa de vídeo, dator*, komputer*, počítač*, bilgisayar*, компьютер*, ноутбук*, видеокарт*, \
      パソコン, 电脑, 電腦, 노트북
      """
    ),
    (
      .appliances,
      """
      appliance*, washing machine*, washer*, dryer*, dishwasher*, fridge*, refrigerator*, \
      freezer*, microwave*, oven, ovens, vacuum*, air condition*, air fryer*, blender*, kettle*, \
      toaster*, coffee machine*, coffee maker*, espresso machine*, haushaltsgerät*, \
      waschmaschine*, kühlschr*, geschirrspül*, *staubsauger*, kaffeemaschine*, \
      kaffeevollautomat*, électroménager, lave linge, aspirat*, elettrodomestic*, lavatric*, \
      frigo*, electrodoméstico*, eletrodoméstico*, eletroportáte*, lavadora*, geladeira*, \
      aspirador*, wasmachine*, stofzuiger*, vitvaror, agd, beyaz eşya, бытовая техника, \
      холодильник*, пылесос*, стиральн*, 家電, 家电
      """
    ),
    (
      .shoes,
      """
      shoe, shoes, footwear, sneaker*, trainers, boot, boots, sandal*, slippers, loafer*, *schuh, \
      *schuhe, *stiefel, chaussure*, scarpe, zapat*, calzado*, botas, calçado*, sapato*, \
      *schoenen, skor, sko, buty, obuwie, obuv, ayakkabı*, обувь, кроссовк*, взуття, 靴, シューズ, \
      スニーカー, 鞋, 신발, giày
      """
    ),
    (
      .accessories,
      """
      jewel*, watch, watches, necklace*, earring*, bracelet*, rings, sunglasses, eyewear, \
      handbag*, bags, backpack*, wallet*, luggage, suitcase*, belts, hats, scarf, scarves, \
      schmuck, uhren, armbanduhr*, taschen, rucksack, bijou*, montre*, sacs, gioiell*, orolog*, \
      borse, joyer*, reloj*, bolso*, mochila*, relógio*, sieraden, horloge*, biżuteria, zegark*, \
      часы, сумк*, украшени*, 腕時計, バッグ, 手表
      """
    ),
    (
      .beauty,
      """
      beauty, makeup, make up, cosmeti*, skincare, skin care, hair care, shampoo*, fragrance*, \
      perfum*, parfum*, eau de, lipstick*, mascara, serum*, moisturi*, cleanser*, lotion*, soap, \
      kosmeti*, hautpflege, beauté, maquilla*, bellezza, profum*, belleza, beleza, maquiagem, \
      skönhet, uroda, kosmetyk*, kozmeti*, красота, космети*, парфюм*, コスメ, 化粧, 美容, 美妆, 화장품
      """
    ),
    (
      .health,
      """
      health*, pharmac*, vitamin*, supplement*, medic*, personal care, toothbrush*, protein, \
      first aid, gesundheit, apotheke, drogerie, arznei*, nahrungsergänzung*, santé, \
      parapharmacie, salute, integrator*, farmacia, salud, saúde, suplement*, gezondheid, hälsa, \
      zdrowie, sağlık, здоровье, аптек*, витамин*, 健康, サプリ, 医薬
      """
    ),
    (
      .groceries,
      """
      grocer*, food, foods, drinks, beverage*, snack*, coffee, tea, wine, wines, beer*, whisk*, \
      spirits, chocolate*, cheese*, milk, pasta, sauce*, cereal*, fruit*, meat, bakery, dairy, \
      lebensmittel, getränke, kaffee*, wein, bier, épicerie, boisson*, vin, vins, aliment*, \
      bevande, vino*, bebida*, mercearia, despensa, boodschappen, livsmedel, spożywcz*, \
      potraviny, gıda, продукты, напитки, пиво, вино, кофе, 食品, 飲料, 식품
      """
    ),
    (
      .sports,
      """
      sport*, fitness, outdoor recreation, camping, hiking, cycling, bike, bikes, bicycle*, golf, \
      yoga, fishing, ski, tent, tents, kayak*, treadmill*, dumbbell*, fahrrad*, fahrräder, vélo, \
      vélos, randonnée, ciclismo, bicicl*, deporte*, esporte*, desporto, fiets*, rowery, spor, \
      спорт*, велосипед*, туризм, スポーツ, アウトドア, 运动, 運動
      """
    ),
    (
      .clothing,
      """
      clothing, clothes, apparel, fashion, menswear, womenswear, dress, dresses, shirt*, tshirt*, \
      tee, tees, tops, jeans, trousers, pants, shorts, leggings, skirt*, jacket*, coat, coats, \
      hoodie*, sweat*, jumper*, cardigan*, socks, underwear, lingerie, bra, bras, swimwear, \
      *kleidung, mode, kleid, kleider, jacke*, hosen, pullover, vêtement*, robe, robes, \
      pantalon*, abbigliamento, moda, ropa, roupa*, camis*, vestido*, kleding, kläder, odzież, \
      giyim, одежда, плать*, куртк*, одяг, ファッション, シャツ, 服装, 服飾, 의류
      """
    ),
    (
      .garden,
      """
      garden*, patio, lawn*, plants, seeds, barbecue*, bbq, grills, pool, pools, mower*, garten*, \
      rasen*, pflanzen, jardin*, piscin*, giardin*, jardim, tuin*, trädgård*, ogród, zahrad*, \
      bahçe, сад, садов*, дача, ガーデン, 園芸
      """
    ),
    (
      .tools,
      """
      tool, tools, diy, home improvement, drill*, saw, saws, screwdriver*, wrench*, plumbing, \
      building material*, *werkzeug*, baumarkt, *schrauber, bohr*, bricola*, outil*, perceuse*, \
      fai da te, utensil*, trapan*, herramienta*, ferreter*, taladro*, ferramenta*, furadeira*, \
      gereedschap, verktyg, narzędzi*, nářadí, hırdavat, инструмент*, строитель*, інструмент*, 工具
      """
    ),
    (
      .furniture,
      """
      furniture, sofa*, couch*, chair*, armchair*, table, tables, desk, desks, bed, beds, \
      mattress*, wardrobe*, bookcase*, shelving, dresser*, stool*, *möbel, stuhl, stühle, *tisch, \
      matratze*, regal, regale, meuble*, mobilier, canapé*, chaise*, matelas, mobili, \
      arredamento, divan*, mueble*, silla*, colchón*, móveis, cadeira*, meubel*, möbler, meble, \
      nábytek, mobilya, мебель, диван*, меблі, 家具, 가구
      """
    ),
    (
      .office,
      """
      office, stationery, school supplies, pen, pens, pencil*, toner, ink cartridge*, crafts, \
      büro*, schreibwaren, papeterie, fournitures, cancelleria, ufficio, oficina, papeler*, \
      papelaria, escritório, kantoor*, kontor*, biuro*, kırtasiye, канцеляр*, канцтовар*, 文房具, \
      文具, 办公
      """
    ),
    (
      .homeKitchen,
      """
      kitchen*, household, homeware*, home decor*, cookware, tableware, dining, bedding, bath, \
      bathroom, lighting, lamp*, sconce*, rug, rugs, curtain*, towel*, pillow*, blanket*, duvet*, \
      candle*, mirror*, mug, mugs, pans, cleaning, küche*, haushalt, wohnen, deko*, *leuchte*, \
      bettwäsche, maison, cuisine, déco*, luminaire*, casa, cucina, hogar, cocina, cozinha, \
      wonen, keuken*, kök, kuchni*, mutfak, для дома, кухн*, посуд*, キッチン, インテリア, 家居, 주방
      """
    ),
    (
      .electronics,
      """
      electroni*, tv, tvs, televis*, audio, headphone*, earbuds, earphone*, headset*, airpods, \
      speaker*, soundbar*, camera*, lens, lenses, photography, drone*, projector*, smartwatch*, \
      smart home, charger*, power bank*, elektroni*, fernseher, kopfhörer, lautsprecher, kamera*, \
      high tech, elettronica, cuffie, fotocamer*, eletrônico*, auricular*, audífono*, \
      fone de ouvido, fones, tecnolog*, электроник*, телевизор*, наушник*, електронік*, カメラ, テレビ, \
      イヤホン, 数码, 耳機, 耳机
      """
    ),
  ]
}
