import ScraperContract

/// What the demo's shops sell.
struct DemoItem {
  let title: String
  let category: String
  let department: Department
  let cents: Int64
  /// A file in `Pictures`.
  let picture: String

  static let all = [
    DemoItem(
      title: "Example Noise-Cancelling Headphones",
      category: "Electronics > Audio",
      department: .electronics,
      cents: 24900,
      picture: "headphones.webp"
    ),
    DemoItem(
      title: "Example 27-inch Monitor",
      category: "Electronics > Displays",
      department: .computers,
      cents: 32900,
      picture: "monitor.webp"
    ),
    DemoItem(
      title: "Example E-Reader",
      category: "Electronics > Reading",
      department: .electronics,
      cents: 13999,
      picture: "e-reader.webp"
    ),
    DemoItem(
      title: "Example Mechanical Keyboard",
      category: "Electronics > Computers",
      department: .computers,
      cents: 8990,
      picture: "keyboard.webp"
    ),
    DemoItem(
      title: "Example Espresso Machine",
      category: "Kitchen > Coffee",
      department: .appliances,
      cents: 44900,
      picture: "espresso-machine.webp"
    ),
    DemoItem(
      title: "Example Cast-Iron Casserole",
      category: "Kitchen > Cookware",
      department: .homeKitchen,
      cents: 11900,
      picture: "casserole.webp"
    ),
    DemoItem(
      title: "Example Chef's Knife",
      category: "Kitchen > Knives",
      department: .homeKitchen,
      cents: 5450,
      picture: "knife.webp"
    ),
    DemoItem(
      title: "Example Robot Vacuum",
      category: "Home > Cleaning",
      department: .appliances,
      cents: 29900,
      picture: "vacuum.webp"
    ),
    DemoItem(
      title: "Example Linen Duvet Cover",
      category: "Home > Bedroom",
      department: .homeKitchen,
      cents: 7900,
      picture: "duvet.webp"
    ),
    DemoItem(
      title: "Example Trail Running Shoes",
      category: "Sport > Running",
      department: .shoes,
      cents: 12995,
      picture: "shoes.webp"
    ),
    DemoItem(
      title: "Example Two-Person Tent",
      category: "Sport > Camping",
      department: .sports,
      cents: 18900,
      picture: "tent.webp"
    ),
    DemoItem(
      title: "Example Wooden Train Set",
      category: "Toys > Building",
      department: .toys,
      cents: 4599,
      picture: "train.webp"
    ),
    DemoItem(
      title: "Example Strategy Board Game",
      category: "Toys > Games",
      department: .toys,
      cents: 3990,
      picture: "board-game.webp"
    ),
    DemoItem(
      title: "Example Atlas of Birds",
      category: "Books > Nature",
      department: .books,
      cents: 2800,
      picture: "atlas.webp"
    ),
  ]
}
