/**
 * The attribute on the element that the user clicked. Magpie turns it into a selector that lasts.
 */
export const pickMark = "data-magpie-picked";
