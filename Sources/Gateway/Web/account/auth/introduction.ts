import { savedStore } from "kit";

export const hasSeenIntroduction = savedStore("device:introduced", false);
