/// The parts of Magpie that `MAGPIE_MODULES` switches on and off.
public enum Feature: String, OpenEnum {
  case prices, subscriptions, pantry, comics, football, unknown
}
