import ScraperContract
import Testing

struct DepartmentTests {
  private func reading(_ title: String, trail: [String]) throws -> Reading {
    let links = trail.map { "<a href=/c>\($0)</a>" }.joined()
    let page =
      "<title>\(title)</title><nav class=breadcrumb>\(links)</nav><h1>\(title)</h1><p class=price>€9.90</p>"
    return try read(page + buyButton, at: "https://shop.example/p/1")
  }

  @Test(arguments: [
    ("Ossi di seppia", ["Libri", "Poesia"], Department?.some(.books)),
    ("Rayuela", ["Libros", "Novela"], .books),
    ("Le jardin facile", ["Livres", "Jardinage"], .books),
    ("Zen 14", ["Electronics", "Laptops"], .computers),
    ("Vento 3", ["Clothing, Shoes & Jewelry", "Women", "Boots"], .shoes),
    ("Round dog bed", [], .pets),
    ("Akku-Bohrschrauber 18 V", [], .tools), ("Model 7", ["Spring offers"], nil),
  ])
  func namesTheDepartment(title: String, trail: [String], department: Department?) throws {
    #expect(try reading(title, trail: trail).department == department)
  }

  @Test func aLinkBackIsNoCategory() throws {
    #expect(try reading("Model 7", trail: ["‹ Example", "Kitchen"]).category == "Kitchen")
  }
}
