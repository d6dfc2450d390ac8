import API
import Foundation
import Localization

/// The categories that a household starts with, and the words by which a new product finds its own.
struct Aisle: Sendable {
  let name: LocalizedText
  /// Separated by spaces. Each language's catalogue has a list of its own, of any length.
  let words: LocalizedText

  static let all = [
    Aisle(
      name: LocalizedText("Fruit & vegetables", context: "aisle"),
      words: LocalizedText(
        """
        apple pear banana orange lemon lime grape berries strawberries blueberries peach plum \
        melon kiwi avocado tomato potato onion garlic carrot salad lettuce spinach cucumber \
        courgette zucchini aubergine broccoli cabbage cauliflower leek celery mushroom basil \
        parsley ginger fruit vegetable
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Bakery", context: "aisle"),
      words: LocalizedText(
        """
        bread baguette roll bun bagel croissant cake muffin toast tortilla
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Dairy & eggs", context: "aisle"),
      words: LocalizedText(
        """
        milk butter cheese cream yogurt yoghurt egg mozzarella cheddar feta parmesan margarine
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Meat & fish", context: "aisle"),
      words: LocalizedText(
        """
        meat chicken beef pork lamb turkey mince steak sausage bacon ham salami fish salmon cod \
        prawn shrimp
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Staples", context: "aisle"),
      words: LocalizedText(
        """
        flour sugar salt rice pasta spaghetti noodle oil vinegar bean lentil chickpea oat cereal \
        muesli honey jam sauce ketchup mustard tuna biscuit cookie chocolate crisp nut yeast \
        stock
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Drinks", context: "aisle"),
      words: LocalizedText(
        """
        water juice coffee tea beer wine cola lemonade soda
        """,
        context: "words of an aisle"
      )
    ),
    Aisle(
      name: LocalizedText("Household", context: "aisle"),
      words: LocalizedText(
        """
        soap shampoo toothpaste deodorant detergent cleaner bleach sponge paper towel tissue \
        foil bag batteries battery bulb nappies diaper liquid
        """,
        context: "words of an aisle"
      )
    ),
  ]

  /// Many people write their list in more than one language, so the others are tried as well.
  static func of(_ product: String, preferring language: Language) -> Aisle? {
    for locale in UserLocale.all(startingWith: language) {
      if let aisle = AisleVocabulary.of(locale).aisle(of: product) { return aisle }
    }
    return nil
  }
}
